// What Tidings would see in a source, and better ways to watch it.

/** @import * as T from "../types" */

import { html, nothing } from "../vendor/lit.js";
import { count, t } from "../words.js";
import { KINDS } from "./source-kinds.js";

/** How many characters of an item are shown, when it is alone and when it is one of several. */
const ALONE = 20_000;
const AMONG = 160;

/**
 * @param {T.Preview} seen
 * @param {(values: Record<string, string | boolean>) => void} choose Fills fields of the form in.
 */
export function preview(seen, choose) {
  const { kind, title, total, items, skipped, notes, regions, feeds, lists } = seen;
  const site = html`<p class="offer">
    <span>${t`This is one page. The pages under its address can be watched too.`}</span>
    <button type="button" @click=${() => choose({ kind: "site", keep: "", split: "" })}>${t`Watch the whole site`}</button>
  </p>`;
  const feed = (/** @type {string} */ location) =>
    html`<p class="offer">
      <span>${t`This page has a feed:`} <code>${location}</code></span>
      <button type="button" @click=${() => choose({ location, kind: "feed", keep: "", drop: "", split: "", render: false })}>${t`Watch the feed`}</button>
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
    ${notes.map((it) => html`<p class="offer muted">${it}</p>`)}
    ${regions.length > 1 ? choice(regions, choose) : nothing}${kind === "page" ? site : nothing}
    ${feeds.slice(0, 2).map(feed)}${lists.length > 1 || total > (lists[0]?.count ?? total) ? lists.slice(0, 5).map(list) : ""}`;
}

/**
 * @param {T.PageRegion[]} regions
 * @param {(values: Record<string, string>) => void} choose
 */
function choice(regions, choose) {
  const tick = (/** @type {Event} */ event) => {
    event.stopPropagation();
    const boxes = /** @type {HTMLElement} */ (event.currentTarget).querySelectorAll("input");
    const ticked = regions.filter((_, at) => boxes[at]?.checked);
    choose({ keep: ticked.map((it) => it.selector).join(", ") });
  };
  const region = (/** @type {T.PageRegion} */ it) =>
    html`<label class="choice ${it.is_content ? "" : "muted"}">
      <input type="checkbox" .checked=${it.is_kept} />
      <span><b>${it.label}</b> ${it.text}</span>
    </label>`;
  return html`<details class="regions" @change=${tick}>
    <summary>${t`Keep only some regions`}</summary>
    <div>${regions.map(region)}</div>
  </details>`;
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
