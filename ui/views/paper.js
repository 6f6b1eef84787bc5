// A digest, set as a short morning paper: the leading correction, then each watch, then the health.

/** @import * as T from "../types" */

import { exact } from "../format.js";
import { href } from "../route.js";
import { html, nothing } from "../vendor/lit.js";
import { count, locale, t } from "../words.js";
import { SECTIONS } from "./brief.js";
import { siteOf } from "./fields.js";

/**
 * @param {T.Digest} digest
 * @param {string} time
 */
export function paper({ groups, health }, time) {
  const lines = groups.flatMap((it) => it.lines);
  const lead = lines.find((it) => it.held_back) ?? lines.find((it) => it.kind === "corrected");
  const leading = groups.find((it) => lead && it.lines.includes(lead));
  const stories = groups.reduce((all, it) => all + it.lines.length + it.folded.length, 0);
  const date = new Date(time).toLocaleDateString(locale, { dateStyle: "full" });
  return html`<div class="paper">
    <header>
      <h1>${date}</h1>
      <p class="muted">${stories ? t`${count(stories, "finding")} since the last digest` : t`Nothing new since the last digest.`}</p>
    </header>
    ${lead ? html`<div class="top">${story(lead, leading?.watch)}</div>` : nothing}
    <div class="columns">${groups.map((it) => section(it, lead))}</div>
    ${footer(health)}
  </div>`;
}

/**
 * @param {T.DigestGroup} group
 * @param {T.DigestLine} [lead] What has been told above.
 */
function section({ watch, lines, folded }, lead) {
  const rest = lines.filter((it) => it !== lead);
  if (rest.length + folded.length === 0) return nothing;
  return html`<section>
    <h2 class="named">${watch}</h2>
    ${rest.map((it) => story(it))}
    <details ?hidden=${folded.length === 0}>
      <summary>${t`${folded.length} more`}</summary>
      ${folded.map((it) => story(it))}
    </details>
  </section>`;
}

/**
 * @param {T.DigestLine} line
 * @param {string} [watch]
 */
function story({ entry, kind, text, item, held_back }, watch) {
  return html`<a class="line" href=${href("inbox", { entry })}>
    <span class="meta">
      <span class="kind ${kind ?? ""}">${kind ? SECTIONS[kind] : t`Note`}</span>
      ${held_back ? html`<span class="tag warn">${t`Held back`}</span>` : nothing}
      <span class="clipped">${[watch, item && (siteOf(item) ?? item)].filter(Boolean).join(" · ")}</span>
    </span>
    <span class="text">${text}</span>
  </a>`;
}

/** @param {T.Health} health */
function footer(health) {
  const sources = health.sources_seen + health.sources_unseen.length;
  const figures = [
    [t`Sources seen`, t`${health.sources_seen} of ${sources}`],
    [t`Runs`, health.runs],
    [
      t`Spend`,
      health.tokens ? count(health.tokens, "token") : count(health.model_calls, "model call"),
    ],
    [t`Interruptions`, health.interruptions],
    [t`Set aside`, health.set_aside],
    [t`Decisions waiting`, health.decisions_waiting],
  ];
  const unseen = (/** @type {T.Unseen} */ it) =>
    html`<p class="notice"><b>${it.watch}</b> ${t`Unseen since ${exact(it.since)}.`} ${it.error}</p>`;
  return html`<footer>
    <h2>${t`The last 24 hours`}</h2>
    ${health.sources_unseen.map(unseen)}
    <dl class="figures">${figures.map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>
  </footer>`;
}
