import { act } from "../act.js";
import { call } from "../transport.js";
import { html } from "../vendor/lit.js";
import { field, input, reader, select } from "./fields.js";

const ANALYSTS = {
  auto: "The best one that is set up",
  rules: "Rules",
  "on-device": "On-device model",
};

const SEARCHES = { off: "Nothing", searxng: "SearXNG", brave: "Brave Search API" };

/** @type {import("../main.js").View} */
export async function settings(_params, status) {
  const [values, model] = await Promise.all([call("settings"), call("model")]);
  const save = act(async (/** @type {HTMLFormElement} */ form) => {
    for (const [key, before] of Object.entries(values)) {
      const value = reader(form).text(key);
      // A key is never shown, so a blank one stays as it is.
      const changed = key.endsWith(".api-key") ? value !== "" : value !== before;
      if (form.elements.namedItem(key) && changed) await call("set_setting", { key, value });
    }
    return "Saved.";
  });
  const setting = (
    /** @type {string} */ key,
    /** @type {string} */ label,
    /** @type {string} */ hint,
  ) => field(label, input(key, values[key] ?? "", { required: true }), hint);
  return html`<main class="page">
    <form id="settings" @submit=${save}>
      <h1>Settings</h1>
      <h2>Attention</h2>
      <div class="pair">
        ${setting(
          "notify.daily-quota",
          "Interruptions a day",
          `${status.interruptions_today} so far today. The rest is held back for the digest.`,
        )}
        ${setting("notify.quiet-hours", "Quiet hours", "Such as 22:00-08:00, or off. Watching goes on.")}
        ${setting("digest.time", "Daily digest at", "A day with nothing to say has none.")}
        ${setting("folders.settle", "Wait after an edit", "How long a folder must be left alone before it is read.")}
      </div>
      <h2>The web</h2>
      <div class="pair">
        ${field("Search with", select({ name: "search.provider", options: SEARCHES, value: values["search.provider"] ?? "" }), "For sources such as search:tidal power.")}
        ${field("SearXNG server", input("search.base-url", values["search.base-url"], { placeholder: "http://localhost:8080" }), "It must allow the JSON format.")}
        ${field("Brave API key", input("search.api-key", "", { type: "password", placeholder: values["search.api-key"] }))}
        ${field("Browser for rendering", input("pages.browser", values["pages.browser"], { placeholder: "Chromium, Chrome or Edge, if installed" }))}
      </div>
      <div class="buttons"><button class="primary">Save</button></div>
    </form>
    ${analyst(values.analyst ?? "", model)}
  </main>`;
}

/**
 * @param {string} chosen
 * @param {import("../types").ModelStatus} model
 */
function analyst(chosen, { path, bytes, analyst }) {
  const install = async (/** @type {string | undefined} */ from) => {
    await call("install_model", { from });
    return "The on-device analyst is ready.";
  };
  const fromFolder = act(async () => {
    const folder = await call("pick_folder");
    return folder && install(folder);
  });
  const onChange = (/** @type {string} */ value) => call("set_setting", { key: "analyst", value });
  return html`<section id="analyst">
    <h2>Analyst</h2>
    ${field(
      "Who judges a change",
      select({ name: "analyst", options: ANALYSTS, value: chosen, onChange }),
      `In use: ${ANALYSTS[analyst]}. Either way, your notes stay on this machine.`,
    )}
    <div ?hidden=${path !== null}>
      <p class="muted lead">
        The on-device model tells a rewording from a reversal better than rules can, in English and
        Chinese. It is one download of ${Math.round(bytes / 1e6)} MB from huggingface.co.
      </p>
      <div class="buttons">
        <button @click=${act(() => install(undefined))}>Install the model</button>
        <button @click=${fromFolder}>Install from a folder…</button>
      </div>
    </div>
  </section>`;
}
