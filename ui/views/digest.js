/** @import * as T from "../types" */

import { count, exact } from "../format.js";
import { href } from "../route.js";
import { html, nothing } from "../vendor/lit.js";
import { SECTIONS } from "./brief.js";

/** @param {T.Digest} digest */
export function digest({ groups, health }) {
  return html`${groups.map(group)}${footer(health)}`;
}

/** @param {T.DigestGroup} group */
function group({ watch, lines, folded }) {
  return html`<section>
    <h2 class="named">${watch}</h2>
    ${lines.map(line)}
    <details ?hidden=${folded.length === 0}>
      <summary>${folded.length} more</summary>
      ${folded.map(line)}
    </details>
  </section>`;
}

/** @param {T.DigestLine} line */
function line({ entry, kind, text, item, held_back }) {
  return html`<a class="line" href=${href("inbox", { entry })}>
    <span class="kind ${kind ?? ""}">${kind ? SECTIONS[kind] : "Note"}</span>
    <span>
      ${held_back ? html`<span class="tag warn">Held back</span>` : nothing}
      ${text} <span class="item">${item}</span>
    </span>
  </a>`;
}

/** @param {T.Health} health */
function footer(health) {
  const sources = health.sources_seen + health.sources_unseen.length;
  const figures = {
    "Sources seen": `${health.sources_seen} of ${sources}`,
    Runs: health.runs,
    Spend: health.tokens ? count(health.tokens, "token") : count(health.model_calls, "call"),
    Interruptions: health.interruptions,
    "Decisions waiting": health.decisions_waiting,
  };
  const unseen = (/** @type {T.Unseen} */ it) =>
    html`<p class="notice">${it.watch}: unseen since ${exact(it.since)}. ${it.error}</p>`;
  return html`<section>
    <h2>The last 24 hours</h2>
    ${health.sources_unseen.map(unseen)}
    <dl class="figures">
      ${Object.entries(figures).map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}
    </dl>
  </section>`;
}
