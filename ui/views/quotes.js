// A claim in an item's words, and where it stands.

/** @import * as T from "../types" */

import { href } from "../route.js";
import { html, nothing } from "../vendor/lit.js";
import { t } from "../words.js";
import { outward } from "./fields.js";
import { marked } from "./marked.js";

/**
 * One side of a correction or a conflict. A quote with markup, such as a table's row, goes below
 * its meaning.
 * @param {T.Cited} cited
 * @param {T.Cited} other
 */
export function version({ statement, quote }, other) {
  const words = marked(statement, other.statement);
  const bare = (/** @type {string} */ text) => text.replace(/[\s"']/g, "");
  if (bare(quote) === bare(statement)) return html`<blockquote>${words}</blockquote>`;
  return html`${words}<blockquote class="raw">${quote}</blockquote>`;
}

/**
 * Where a claim stands, as a link to its history.
 * @param {T.Cited} cited
 * @param {string} watch
 * @param {unknown} [more] What follows on the same line.
 */
export function place({ context, item, link, at, claim }, watch, more = nothing) {
  return html`<div class="place">
    <a class="context" href=${href("ledger", { watch, claim })} title=${t`History and evidence`}>${context || (link ? t`Headline` : t`History`)}</a>
    ${link ? outward(link) : html`<span class="item">${item}</span>`}${locus(at)}${more}
  </div>`;
}

/**
 * A quote's page or row.
 * @param {T.Locus | null} [at]
 */
export function locus(at) {
  if (!at) return nothing;
  const row =
    "row" in at && ("sheet" in at ? t`sheet ${at.sheet}, row ${at.row}` : t`row ${at.row}`);
  return html`<span class="locus">${"page" in at ? t`page ${at.page}` : row}</span>`;
}
