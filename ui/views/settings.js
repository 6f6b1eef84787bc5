import { act } from "../act.js";
import { call } from "../transport.js";
import { html } from "../vendor/lit.js";
import { field, input, reader } from "./fields.js";

/** @type {import("../main.js").View} */
export async function settings(_params, status) {
  const values = await call("settings");
  const save = act(async (/** @type {HTMLFormElement} */ form) => {
    for (const [key, before] of Object.entries(values)) {
      const value = reader(form).text(key);
      if (form.elements.namedItem(key) && value !== before)
        await call("set_setting", { key, value });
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
      <div class="buttons"><button class="primary">Save</button></div>
    </form>
  </main>`;
}
