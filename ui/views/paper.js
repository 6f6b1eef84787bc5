// A digest, set as a short morning paper: what is major, then each watch, then the health.

/** @import * as T from "../types" */

import { exact } from "../format.js";
import { reworded } from "../remedies.js";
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
  const leading = frontPage(groups);
  const all = groups.flatMap((it) => [...it.lines, ...it.folded]);
  const findings = all.filter((it) => it.kind).length;
  const none = all.length
    ? t`No findings since the last digest.`
    : t`Nothing new since the last digest.`;
  const date = new Date(time).toLocaleDateString(locale, { dateStyle: "full" });
  return html`<div class="paper">
    <header>
      <h1>${date}</h1>
      <p class="muted">${findings ? t`${count(findings, "finding")} since the last digest` : none}</p>
    </header>
    <div class="top">${[...leading].map(([line, watch]) => story(line, watch))}</div>
    <div class="columns">${groups.map((it) => section(it, leading))}</div>
    ${footer(health)}
  </div>`;
}

/**
 * The major lines of all watches, best first, or else the one best finding. Each has its watch.
 * @param {T.DigestGroup[]} groups
 */
function frontPage(groups) {
  const all = groups.flatMap(({ watch, lines }) => lines.map((line) => ({ line, watch })));
  const majors = all.filter(({ line }) => line.level === "major");
  majors.sort((a, b) => b.line.rank - a.line.rank);
  const leading = majors.length ? majors : all.filter(({ line }) => line.kind).slice(0, 1);
  return new Map(leading.map(({ line, watch }) => [line, watch]));
}

/**
 * @param {T.DigestGroup} group
 * @param {Map<T.DigestLine, string>} leading What has been told above.
 */
function section({ watch, lines, folded }, leading) {
  const rest = lines.filter((it) => !leading.has(it));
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
 * @param {string} [watch] Given on the front page, where a line has its headline.
 */
function story({ entry, claim, kind, level, title, text, item, held_back }, watch) {
  return html`<a class="line" href=${href("inbox", { entry, claim })}>
    <span class="meta">
      ${level === "major" ? html`<span class="tag accent">${t`Major`}</span>` : nothing}
      <span class="kind ${kind ?? ""}">${kind ? SECTIONS[kind] : t`Note`}</span>
      ${held_back ? html`<span class="tag warn">${t`Held back`}</span>` : nothing}
      <span class="clipped">${[watch, item && (siteOf(item) ?? item)].filter(Boolean).join(" · ")}</span>
    </span>
    <span class="text">${(watch && title) || text}</span>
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
    html`<p class="notice"><b>${it.watch}</b> ${t`Unseen since ${exact(it.since)}.`} ${reworded(it.error)}</p>`;
  return html`<footer>
    <h2>${t`The last 24 hours`}</h2>
    ${health.sources_unseen.map(unseen)}
    <dl class="figures">${figures.map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>
  </footer>`;
}
