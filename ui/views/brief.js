/** @import * as T from "../types" */

import { exact } from "../format.js";
import { reworded } from "../remedies.js";
import { html, nothing } from "../vendor/lit.js";
import { count, t } from "../words.js";
import { moves } from "./answers.js";
import { settling } from "./conflicts.js";
import { outward } from "./fields.js";
import { findingTools } from "./finding-tools.js";
import { markButtons } from "./marks.js";
import { opinion } from "./opinion.js";
import { place, version } from "./quotes.js";

/** How many rows of a section are shown before the fold. Major ones all are. */
const UNFOLDED = 8;

/** @type {Record<T.SectionKind, string>} */
export const SECTIONS = {
  corrected: t`Corrected`,
  withdrawn: t`Withdrawn`,
  conflicts: t`Possible conflict`,
  new: t`New`,
};

/** @type {Record<T.SectionKind, (n: number) => string>} */
const TALLIES = {
  corrected: (n) => count(n, "correction"),
  withdrawn: (n) => t`${n} withdrawn`,
  conflicts: (n) => count(n, "possible conflict"),
  new: (n) => count(n, "new finding"),
};

/**
 * @param {T.Outline} outline
 * @param {string} watch
 * @param {number} [claim] That of the finding to open at.
 */
export function brief(outline, watch, claim) {
  const { answers, sections } = outline;
  const moved = answers.length ? [count(answers.length, "new answer")] : [];
  const tallies = sections.map(({ kind, total }) => TALLIES[kind](total));
  return html`<h1>${[...moved, ...tallies].join(t`, `)}</h1>
    ${findings(outline, watch, claim)}`;
}

/**
 * @param {T.Outline} outline
 * @param {string} watch
 * @param {number} [claim]
 */
export function findings({ answers, sections, holds, fallback }, watch, claim) {
  const holding = (/** @type {T.Cited} */ cited) =>
    html`<div class="finding">${place(cited, watch)}<p>${cited.statement}</p></div>`;
  return html`<p class="notice" ?hidden=${!fallback}>${reworded(fallback)}</p>
    ${moves(answers, watch)}
    ${sections.map((it) => section(it, watch, claim))}
    <section class="holds" ?hidden=${holds.length === 0}>
      <h2>${t`Still holds`}</h2>
      ${holds.map(holding)}
    </section>`;
}

/**
 * @param {T.Section} section
 * @param {string} watch
 * @param {number} [claim]
 */
function section({ kind, rows, total }, watch, claim) {
  const sought = rows.find((row) => row.findings.some(([, it]) => it.claim === claim));
  const shown = Math.max(UNFOLDED, rows.filter((it) => it.level === "major").length);
  const fold = Math.min(shown, rows.length);
  const drawn = rows.map((it) => {
    const cited = it.findings[0]?.[1];
    return html`<div class="told ${it === sought ? "sought" : ""}">
      ${row(it, watch, it === sought || it.level === "major")}${elsewhere(it.elsewhere, watch)}
      ${opinion(it.opinion, it.line, watch)}
      ${cited && findingTools(cited, kind !== "withdrawn")}
    </div>`;
  });
  return html`<section class=${kind}>
    <h2>${SECTIONS[kind]}</h2>
    ${drawn.slice(0, fold)}
    <details ?hidden=${total === fold} ?open=${sought && rows.indexOf(sought) >= fold}>
      <summary>${t`${total - fold} more`}</summary>
      ${drawn.slice(fold)}
      <p class="muted" ?hidden=${total === rows.length}>${t`The rest are in the ledger.`}</p>
    </details>
  </section>`;
}

/**
 * @param {T.Row} row
 * @param {string} watch
 * @param {boolean} unfolded
 */
function row({ line, link, findings }, watch, unfolded) {
  const marks = (/** @type {T.SectionKind} */ kind, /** @type {T.Finding} */ it) =>
    findings.length > 1
      ? html`<div class="finding-tools">${markButtons(it, kind === "withdrawn")}</div>`
      : nothing;
  const drawn = findings.map(([kind, it]) => [finding(kind, it, watch), marks(kind, it)]);
  const { summary, headline } = findings[0]?.[1] ?? {};
  if (findings.length === 1 && !summary && !headline) return drawn;
  const title = headline && line.startsWith(headline) ? headline : "";
  const needsSeeing = findings.some(([, it]) => it.afterwards || it.conflict);
  return html`<details class="finding" ?open=${unfolded || needsSeeing}>
    <summary><b>${title}</b>${line.slice(title.length)} ${link && outward(link)}</summary>
    ${drawn}
  </details>`;
}

/**
 * @param {T.SectionKind} kind
 * @param {T.Finding} it
 * @param {string} watch
 */
function finding(kind, it, watch) {
  const other = it.was ?? it.rival;
  if (!other) {
    return html`<div class="finding">
      ${place(it, watch)}
      <p>${kind === "withdrawn" ? html`<del>${it.statement}</del>` : it.statement}</p>
      ${it.restored ? html`<p class="muted">${t`It holds again, since what corrected it is gone.`}</p>` : nothing}
      ${afterwards(it)}
    </div>`;
  }
  const isApart = other.item !== it.item || (other.context !== it.context && !it.link);
  const values = [...it.history.map((earlier) => earlier.statement), it.statement];
  return html`<div class="finding">
    ${place(it, watch)}
    <dl class="versions ${it.was ? "" : "disputed"}">
      <dt>${it.was ? t`Was` : t`Older`}</dt>
      <dd class="was">
        ${version(other, it)}${isApart ? place(other, watch) : nothing}
      </dd>
      <dt>${it.was ? t`Now` : t`Newer`}</dt>
      <dd class="now">${version(it, other)}</dd>
    </dl>
    <p class="muted" ?hidden=${values.length < 2}>${t`Back to an earlier value: ${values.join(" → ")}`}</p>
    ${it.conflict ? settling(it.conflict, other.claim, it.claim) : afterwards(it)}
  </div>`;
}

/** @param {T.Finding} finding */
function afterwards({ afterwards }) {
  if (!afterwards) return nothing;
  return html`<p class="afterwards ${afterwards.code}">${afterwards.text} <time>${exact(afterwards.at)}</time></p>`;
}

/**
 * The other places of a corrected fact, behind a line that names them.
 * @param {T.Elsewhere | null} others
 * @param {string} watch
 */
function elsewhere(others, watch) {
  if (!others) return nothing;
  const copies = (/** @type {T.Cited[]} */ all, /** @type {string} */ label) =>
    all.map((it) => html`<dt>${label}</dt><dd>${it.statement}${place(it, watch)}</dd>`);
  return html`<details class="elsewhere">
    <summary>${others.text ?? t`The source says so in other words too.`}</summary>
    <dl class="versions">${copies(others.was, t`Was`)}${copies(others.now, t`Now`)}</dl>
  </details>`;
}
