// A new watch from a sentence: the sources that a search finds for it, to tick.

/** @import * as T from "../types" */

import { messageOf } from "../remedies.js";
import { href } from "../route.js";
import { call } from "../transport.js";
import { html, keyed, render } from "../vendor/lit.js";
import { t } from "../words.js";
import { field, input, reader } from "./fields.js";
import { KINDS } from "./source-kinds.js";

/**
 * What each form's latest search has found.
 * @type {WeakMap<HTMLFormElement, T.Topic>}
 */
const found = new WeakMap();

/** @param {boolean} canSearch Whether a search provider is set. */
export function topicSearch(canSearch) {
  const onEnter = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Enter" && !event.isComposing) find(event);
  };
  const box = html`<span class="joined" @keydown=${onEnter}>
    ${input("topic", "", { placeholder: t`New tidal power projects in Scotland` })}
    <button type="button" id="find" @click=${find}>${t`Find sources`}</button>
  </span>`;
  return html`<div class="topic" @change=${followTicks}>
    ${
      canSearch
        ? field(t`Or a topic, in a sentence`, box)
        : html`<p class="muted">
            ${t`To start from a topic alone, Tidings needs a SearXNG server or a Brave key.`}
            <a href=${href("settings", { tab: "connections" })}>${t`Set up search`}</a>
          </p>`
    }
    <div class="found" aria-live="polite"></div>
  </div>`;
}

/**
 * The topic with only the sources that are ticked, if any is.
 * @param {HTMLFormElement} form
 */
export function ticked(form) {
  const [topic, ticks] = [found.get(form), new FormData(form).getAll("ticked")];
  const sources = topic?.sources.filter((it) => ticks.includes(it.location));
  return topic && sources?.length ? { ...topic, sources } : undefined;
}

/** @param {Event} event */
const formOf = ({ currentTarget }) =>
  /** @type {HTMLFormElement} */ (/** @type {Element} */ (currentTarget).closest("form"));

/** @param {Event} event */
function followTicks(event) {
  const form = formOf(event);
  form.location.required = !ticked(form);
}

/** @param {Event} event */
async function find(event) {
  event.preventDefault();
  const form = formOf(event);
  const box = /** @type {HTMLElement} */ (form.querySelector(".found"));
  const topic = reader(form).text("topic");
  box.dataset.asked = topic;
  form.location.required = true;
  render(html`<p class="muted">${t`Searching, and reading the results…`}</p>`, box);
  try {
    const answer = await call("find_sources", { topic });
    if (box.dataset.asked !== topic) return;
    found.set(form, answer);
    render(keyed(answer, choices(answer)), box);
  } catch (error) {
    if (box.dataset.asked === topic) render(html`<p class="notice">${messageOf(error)}</p>`, box);
  }
}

/** @param {T.Topic} topic */
function choices({ sources, skipped }) {
  const choice = (/** @type {T.FoundSource} */ { location, kind, title, sample }) =>
    html`<label class="choice">
      <input type="checkbox" name="ticked" value=${location} />
      <span>
        <span class="meta"><span class="tag">${KINDS[kind]}</span><b class="clipped">${title}</b></span>
        <code>${location}</code>
        <span class="muted clipped">${sample}</span>
      </span>
    </label>`;
  return html`<fieldset>
      <legend>${t`Tick what to watch`}</legend>
      ${sources.map(choice)}
    </fieldset>
    <details ?hidden=${skipped.length === 0}>
      <summary>${t`Could not be read (${skipped.length})`}</summary>
      ${skipped.map((it) => html`<p class="muted"><code>${it.item}</code> ${it.reason}</p>`)}
    </details>`;
}
