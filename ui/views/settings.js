import { act } from "../act.js";
import { call } from "../transport.js";
import { html } from "../vendor/lit.js";
import { forwarding } from "./actions.js";
import { research } from "./analyst.js";
import { field, input, reader, select } from "./fields.js";

const SEARCHES = { off: "Nothing", searxng: "SearXNG", brave: "Brave Search API" };

const LANGUAGES = { auto: "As the system", en: "English", zh: "简体中文" };

/** @type {import("../main.js").View} */
export async function settings(_params, status) {
  const values = await call("settings");
  const save = async (/** @type {HTMLFormElement} */ form) => {
    for (const [key, before] of Object.entries(values)) {
      const value = reader(form).text(key);
      // A key is never shown, so a blank one stays as it is.
      const changed = key.endsWith(".api-key") ? value !== "" : value !== before;
      if (form.elements.namedItem(key) && changed) await call("set_setting", { key, value });
    }
    for (const key of form.querySelectorAll("input")) if (key.type === "password") key.value = "";
    return "Saved.";
  };
  const setting = (
    /** @type {string} */ key,
    /** @type {string} */ label,
    /** @type {string} */ hint,
  ) => field(label, input(key, values[key] ?? "", { required: true }), hint);
  return html`<main class="page">
    <form id="settings" @submit=${act(save)}>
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
        ${field("Findings in", select({ name: "language", options: LANGUAGES, value: values.language ?? "" }), "For what a language model writes.")}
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
    ${await research(values, status, save)}
    ${forwarding(status.forwards)}
  </main>`;
}
