// A language model's own words, always set apart from what the sources say.

/** @import * as T from "../types" */

import { href } from "../route.js";
import { html, nothing } from "../vendor/lit.js";
import { t } from "../words.js";
import { outward } from "./fields.js";

/**
 * @param {T.Opinion | null} it
 * @param {string} shown What the row says already.
 * @param {string} watch
 */
export function opinion(it, shown, watch) {
  if (!it) return nothing;
  return html`<div class="opinion">
    <p><span class="tag ask">${t`Model`}</span> ${shown.includes(it.finding) ? "" : it.finding} ${it.impact}</p>
    ${it.citations.map((cited) => citation(cited, watch))}${it.gaps.map(gap)}
  </div>`;
}

/**
 * @param {T.Report} report
 * @param {string} watch
 */
export function report({ model, sections, dates, date_count }, watch) {
  const point = (/** @type {T.Point} */ it) =>
    html`<details class="finding"><summary>${it.text}</summary>${it.citations.map((cited) => citation(cited, watch))}</details>`;
  const section = (/** @type {T.ReportSection} */ { question, points, gaps }) =>
    html`<section>
      <h2 class="named">${question}</h2>
      ${points.map(point)}${gaps.map(gap)}
      <p class="muted" ?hidden=${points.length + gaps.length > 0}>${t`Not known`}</p>
    </section>`;
  return html`<p class="muted" ?hidden=${!model}>${t`Written by ${model}. Open a point for the words that it rests on.`}</p>
    ${sections.map(section)}
    <section ?hidden=${dates.length === 0}><h2>${t`Coming dates`}</h2>${dates.map(point)}
      <a ?hidden=${date_count === dates.length} href=${href("dates", { watch })}>${t`${date_count - dates.length} more`}</a>
    </section>`;
}

/**
 * @param {T.Citation} citation
 * @param {string} watch
 */
function citation({ title, link, quote, claim }, watch) {
  const place = link
    ? outward(link)
    : html`<a class="item" href=${href("ledger", { watch, claim })}>${title}</a>`;
  return html`<blockquote class="cited">“${quote}” ${place}</blockquote>`;
}

/** @param {string} text */
function gap(text) {
  return html`<p class="gap">${text}</p>`;
}
