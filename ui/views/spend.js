// The language model's tokens: a bar for each day against the budget, and the sum for each watch.

/** @import * as T from "../types" */

import { day } from "../format.js";
import { html } from "../vendor/lit.js";
import { count, locale, t } from "../words.js";

/** @param {T.Spend[]} spend */
const sum = (spend) => spend.reduce((all, it) => all + it.input_tokens + it.output_tokens, 0);

/**
 * @param {T.Spend[]} spend
 * @param {number} days
 * @param {number} budget
 */
export function spending(spend, days, budget) {
  const bar = (/** @type {number} */ ago) => {
    const date = new Date();
    date.setDate(date.getDate() - ago);
    // Swedish dates are written as the engine's are.
    const written = date.toLocaleDateString("sv");
    const tokens = sum(spend.filter((it) => it.day === written));
    const label = t`${day(written)}: ${count(tokens, "token")}`;
    const height = tokens && Math.max(2, Math.min(100, (100 * tokens) / budget));
    return html`<svg role="img" aria-label=${label} viewBox="0 0 1 100" preserveAspectRatio="none">
      <title>${label}</title><rect y=${100 - height} width="1" height=${height} />
    </svg>`;
  };
  const share = (/** @type {string | null} */ watch) =>
    html`<div><dt>${watch ?? t`Other`}</dt><dd>${sum(spend.filter((it) => it.watch === watch)).toLocaleString(locale)}</dd></div>`;
  return html`<h2>${t`Tokens in the last ${days} days, against the budget`}</h2>
    <div class="bars">${Array.from({ length: days }, (_, at) => bar(days - 1 - at))}</div>
    <p class="muted" ?hidden=${spend.length > 0}>${t`Nothing has been spent.`}</p>
    <dl class="figures">${[...new Set(spend.map((it) => it.watch))].map(share)}</dl>`;
}
