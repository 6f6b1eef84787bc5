/** @import * as T from "../types" */

import { act } from "../act.js";
import { href } from "../route.js";
import { call } from "../transport.js";
import { forget } from "../unsaved.js";
import { html, keyed } from "../vendor/lit.js";
import { t } from "../words.js";
import { forwarding } from "./actions.js";
import { research } from "./analyst.js";
import { keyField } from "./api-key.js";
import { saveSettings } from "./consent.js";
import { tabs } from "./controls.js";
import { data } from "./data.js";
import { field, input, reader, saveButton, select } from "./fields.js";

const TABS = { "": t`General`, research: t`Research`, connections: t`Connections`, data: t`Data` };

const SEARCHES = { off: t`Nothing`, searxng: "SearXNG", brave: "Brave Search API" };

/** @typedef {(form: HTMLFormElement) => Promise<unknown>} Save */

/** @type {import("../main.js").View} */
export async function settings({ tab = "" }, status, progress) {
  const values = await call("settings");
  /** @type {Save} */
  const save = async (form) => {
    if (!(await saveSettings(changesIn(form, values)))) return false;
    for (const key of form.querySelectorAll("input")) if (key.type === "password") key.value = "";
    forget(form);
    return t`Saved.`;
  };
  const part = { research, connections, data }[tab] ?? general;
  return html`<main class="page">
    <header>
      <h1>${t`Settings`}</h1>
      ${tabs(t`Parts of the settings`, TABS, tab, (tab) => href("settings", { tab }))}
    </header>
    ${keyed(tab, await part(values, status, save, progress))}
  </main>`;
}

/**
 * @param {HTMLFormElement} form
 * @param {Record<string, string>} values
 * @returns {[string, string][]}
 */
function changesIn(form, values) {
  const { text } = reader(form);
  const shown = Object.keys(values).filter((key) => form.elements.namedItem(key));
  // A key is never shown, so a blank one stays as it is.
  const differs = (/** @type {string} */ key) =>
    text(key) !== (key.endsWith(".api-key") ? "" : values[key]);
  // An address is saved with its provider, or it would be taken for the last one's.
  const isDue = (/** @type {string} */ key) =>
    differs(key) || differs(key.replace(".base-url", ".provider"));
  const isBrave = text("search.provider") === "brave";
  return shown
    .filter(isDue)
    .map((key) => [key, key === "search.base-url" && isBrave ? "" : text(key)]);
}

export async function atLogin() {
  const set = act(async (/** @type {HTMLInputElement} */ box) => {
    await call("set_starts_at_login", { on: box.checked }).finally(async () => {
      box.checked = await call("starts_at_login");
    });
  });
  return html`<label class="choice">
    <input type="checkbox" name="login" .checked=${await call("starts_at_login")} @change=${set} />
    ${t`Start Tidings when I log in`}
  </label>`;
}

/**
 * @param {Record<string, string>} values
 * @param {T.Status} status
 * @param {Save} save
 */
async function general(values, status, save) {
  const setting = (/** @type {string} */ key) => input(key, values[key], { required: true });
  const languages = { auto: t`As the system`, ...Object.fromEntries(await call("languages")) };
  const onChange = (/** @type {string} */ value) => saveSettings([["language", value]]);
  return html`<section>
      <div class="pair">
        ${field(t`Language`, select({ name: "language", options: languages, value: values.language ?? "", onChange }), t`Entries keep the language that they were written in.`)}
      </div>
      ${await atLogin()}
    </section>
    <form id="settings" data-kept="settings" @submit=${act(save)}>
      <h2>${t`Attention`}</h2>
      <div class="pair">
        ${field(t`Interruptions a day`, setting("notify.daily-quota"), t`${status.interruptions_today} so far today. The rest is held back for the digest.`)}
        ${field(t`Quiet hours`, setting("notify.quiet-hours"), t`Such as 22:00-08:00, or off. Watching goes on.`)}
        ${field(t`Daily digest at`, setting("digest.time"), t`A day with nothing to say has none.`)}
        ${field(t`Second digest at`, setting("digest.second-time"), t`Such as 17:00, or off. What was held back then need not wait until tomorrow.`)}
        ${field(t`Wait after an edit`, setting("folders.settle"), t`How long a folder must be left alone before it is read.`)}
      </div>
      <div class="buttons">${saveButton()}</div>
    </form>`;
}

/**
 * @param {Record<string, string>} values
 * @param {T.Status} status
 * @param {Save} save
 */
function connections(values, status, save) {
  return html`<form id="web" data-kept="web" @submit=${act(save)}>
      <h2>${t`The web`}</h2>
      <div class="pair">
        ${field(t`Search with`, select({ name: "search.provider", options: SEARCHES, value: values["search.provider"] ?? "" }), t`For sources such as search:tidal power.`)}
        <div class="searxng">${field(t`SearXNG server`, input("search.base-url", values["search.base-url"], { placeholder: "http://localhost:8080" }), t`It must allow the JSON format.`)}</div>
        ${keyField(t`Brave API key`, "search.api-key", values)}
        ${field(t`Browser for rendering`, input("pages.browser", values["pages.browser"], { placeholder: t`Chromium, Chrome, Edge or Brave, if installed` }))}
      </div>
      <div class="buttons">${saveButton()}</div>
    </form>
    ${forwarding(status.forwards)}`;
}
