// What Tidings would see in a source, and better ways to watch it.

/** @import * as T from "../types" */

import { html } from "../vendor/lit.js";
import { count, t } from "../words.js";
import { KINDS } from "./source-kinds.js";

/** How many characters of an item are shown, when it is alone and when it is one of several. */
const ALONE = 20_000;
const AMONG = 160;

/**
 * @param {T.Preview} seen
 * @param {(values: Record<string, string>) => void} choose Fills fields of the form in.
 */
export function preview({ kind, title, total, items, skipped, feeds, lists }, choose) {
  const feed = (/** @type {string} */ location) =>
    html`<p class="offer">
      <span>${t`This page has a feed:`} <code>${location}</code></span>
      <button type="button" @click=${() => choose({ location, kind: "" })}>${t`Watch the feed`}</button>
    </p>`;
  const list = (/** @type {T.RecordList} */ it) =>
    html`<p class="offer">
      <span><code>${it.records}</code> ${count(it.count, "record")}${it.id_field && t`, by ${it.id_field}`}</span>
      <button type="button" @click=${() => choose({ records: it.records, id_field: it.id_field ?? "" })}>
        ${t`Only these`}
      </button>
    </p>`;
  return html`<header class="meta">
      <span class="tag accent">${KINDS[kind]}</span><span class="clipped">${title}</span>
      <span class="end">${count(total, "item")}</span>
    </header>
    <div class="items" tabindex="0" role="group" aria-label=${t`Preview`}>${total === 1 ? items.map(alone) : items.map(among)}</div>
    ${skipped.slice(0, 3).map((it) => html`<p class="notice">${t`Skipped ${it.item}.`} ${it.reason}</p>`)}
    ${feeds.slice(0, 2).map(feed)}${lists.length > 1 || total > (lists[0]?.count ?? total) ? lists.slice(0, 5).map(list) : ""}`;
}

/** @param {T.PreviewItem} item */
function alone({ item, title, text }) {
  const lines = `${title || item}\n${text.slice(0, ALONE)}`.split("\n").filter((it) => it.trim());
  return lines.map((line) => {
    const heading = line.match(/^#+ (.*)/)?.[1];
    return heading ? html`<p><b>${heading}</b></p>` : html`<p>${line.replaceAll("\t", " | ")}</p>`;
  });
}

/** @param {T.PreviewItem} item */
function among({ item, title, text }) {
  return html`<p class="clipped"><b>${title || item}</b> <span class="muted">${text.slice(0, AMONG)}</span></p>`;
}
