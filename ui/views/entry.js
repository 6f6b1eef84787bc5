// The reading pane.

/** @import * as T from "../types" */

import { exporting } from "../act.js";
import { exact } from "../format.js";
import { href } from "../route.js";
import { html, nothing } from "../vendor/lit.js";
import { brief } from "./brief.js";
import { digest } from "./digest.js";
import { decisionButtons, draft } from "./draft.js";
import { report } from "./opinion.js";

/** @type {Record<T.Channel, [label: string, tone: string]>} */
const CHANNELS = {
  notify: ["Notice", "accent"],
  digest: ["For the digest", ""],
  proposal: ["Proposal", "ask"],
  approval: ["Approval", "ask"],
  alert: ["Alert", "warn"],
};

/** @param {T.Entry} entry */
export function entryTags({ channel, kind, state, held_back, stale }) {
  let [label, tone] = CHANNELS[channel];
  if (kind === "digest") [label, tone] = ["Digest", "accent"];
  if (held_back) [label, tone] = ["Held back", "warn"];
  if (state === "approved") [label, tone] = ["Approved", ""];
  if (state === "rejected") [label, tone] = ["Rejected", ""];
  if (state === "cancelled") [label, tone] = ["Cancelled", ""];
  if (stale) [label, tone] = ["Stale", "warn"];
  return html`<span class="tag ${tone}">${label}</span>`;
}

/** @param {T.Explanation} why */
export function explanation({ reason, findings }) {
  const graded = (/** @type {T.Graded} */ it) =>
    html`<li>${it.text}<br /><span class="muted">${it.level}: ${it.reason}</span></li>`;
  return html`<p>${reason}</p>
    <ul class="plain">${findings.map(graded)}</ul>`;
}

/** @param {T.EntryView} view */
function content(view) {
  const { entry } = view;
  if (view.outline) return brief(view.outline, entry.watch ?? "");
  if (view.draft) return draft(entry, view.draft);
  if (view.report) return html`<h1>${entry.title}</h1>${report(view.report, entry.watch ?? "")}`;
  const body = view.digest ? digest(view.digest) : html`<p class="prose">${entry.body}</p>`;
  return html`<h1>${entry.title}</h1>${body}${entry.state === "pending" ? decisionButtons(entry.id) : nothing}`;
}

/** @param {T.EntryView} view */
export function entry(view) {
  const { id, watch, created_at } = view.entry;
  return html`<article class="reading">
    <header class="meta">
      ${entryTags(view.entry)}
      ${watch ? html`<a class="clipped" href=${href("watches", { watch })}>${watch}</a>` : nothing}
      <time>${exact(created_at)}</time>
      <button class="quiet" @click=${exporting({ kind: "entry", id })}>Export</button>
    </header>
    ${content(view)}
    <details class="why">
      <summary>Why you see this</summary>
      ${explanation(view.why)}
    </details>
  </article>`;
}
