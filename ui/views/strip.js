// A source's last 30 days, a mark for each. The marks differ in height as well as in colour.

/** @import * as T from "../types" */

import { day } from "../format.js";
import { html } from "../vendor/lit.js";
import { count, t } from "../words.js";

/** @type {Record<T.Outcome, string>} */
export const OUTCOMES = {
  baseline: t`baseline`,
  unchanged: t`unchanged`,
  changed: t`changed`,
  unseen: t`unseen`,
};

const { baseline, ...MARKS } = { ...OUTCOMES, none: t`not watched` };

/** @param {T.Outcome | null} outcome */
const markOf = (outcome) => (outcome === "baseline" ? "unchanged" : (outcome ?? "none"));

/** @param {T.SourceDays["days"]} days */
export function strip(days) {
  const tally = (/** @type {[string, string]} */ [mark, word]) => {
    const n = days.filter(([, outcome]) => markOf(outcome) === mark).length;
    return n ? t`${word}: ${count(n, "day")}` : [];
  };
  const cell = (/** @type {T.SourceDays["days"][number]} */ [date, outcome]) =>
    html`<i class=${markOf(outcome)} title=${t`${day(date)}: ${outcome ? OUTCOMES[outcome] : MARKS.none}`}></i>`;
  return html`<div class="strip" role="img" aria-label=${Object.entries(MARKS).flatMap(tally).join("; ")}>${days.map(cell)}</div>`;
}

export function legend() {
  const key = (/** @type {[string, string]} */ [mark, word]) =>
    html`<span><i class=${mark}></i>${word}</span>`;
  return html`<p class="legend">${t`The last 30 days`}${Object.entries(MARKS).map(key)}</p>`;
}
