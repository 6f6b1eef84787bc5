// The reading pane.

/** @import * as T from "../types" */

import { act, exporting } from "../act.js";
import { exact } from "../format.js";
import { reworded } from "../remedies.js";
import { go, href } from "../route.js";
import { call } from "../transport.js";
import { html, nothing } from "../vendor/lit.js";
import { t } from "../words.js";
import { brief, findings } from "./brief.js";
import { menu, tool } from "./controls.js";
import { decisionButtons, draft } from "./draft.js";
import { report } from "./opinion.js";
import { paper } from "./paper.js";

/** @type {Record<T.Channel, [label: string, tone: string]>} */
const CHANNELS = {
  notify: [t`Notice`, "accent"],
  digest: [t`For the digest`, ""],
  proposal: [t`Proposal`, "ask"],
  approval: [t`Approval`, "ask"],
  alert: [t`Alert`, "warn"],
};

/** @type {Record<T.Level, string>} */
export const LEVELS = { major: t`Major`, minor: t`Minor`, none: t`Not told` };

/** @param {T.Entry} entry */
export function entryTags({ channel, kind, state, held_back, stale, undone }) {
  let [label, tone] = CHANNELS[channel];
  if (kind === "digest") [label, tone] = [t`Digest`, "accent"];
  if (held_back) [label, tone] = [t`Held back`, "warn"];
  if (state === "approved") [label, tone] = [t`Approved`, ""];
  if (state === "rejected") [label, tone] = [t`Rejected`, ""];
  if (state === "cancelled") [label, tone] = [t`Cancelled`, ""];
  if (undone) [label, tone] = [t`Undone`, ""];
  if (stale) [label, tone] = [t`Stale`, "warn"];
  return html`<span class="tag ${tone}">${label}</span>`;
}

/** @param {T.Explanation} why */
export function explanation({ reason, findings }) {
  const graded = (/** @type {T.Graded} */ it) =>
    html`<li>
      ${it.text}
      <div class="muted">${t`${LEVELS[it.level]}: ${it.reason}`}</div>
      ${it.relevance ? html`<div class="muted">${it.relevance}</div>` : nothing}
    </li>`;
  return html`<p>${reworded(reason)}</p>
    <ul class="plain">${findings.map(graded)}</ul>`;
}

/**
 * @param {T.EntryView} view
 * @param {number} [claim]
 */
function content(view, claim) {
  const { entry } = view;
  const watch = entry.watch ?? "";
  if (view.report) {
    return html`<h1>${entry.title}</h1>
      ${report(view.report, watch)}${view.outline ? findings(view.outline, watch, claim) : nothing}`;
  }
  if (view.outline) return brief(view.outline, watch, claim);
  if (view.draft) return draft(entry, view.draft);
  if (view.digest) return paper(view.digest, entry.created_at);
  return html`<h1>${entry.title}</h1>
    <p class="prose">${entry.state === "pending" ? entry.body : reworded(entry.body)}</p>
    ${entry.kind === "date" ? html`<a href=${href("dates", { watch: entry.watch })}>${t`Coming dates`}</a>` : nothing}
    ${entry.state === "pending" ? decisionButtons(entry.id) : nothing}`;
}

/**
 * @param {T.Entry} entry
 * @param {import("../route.js").Params} next Where to go once it has left the list.
 */
function filing({ id, shelf }, next) {
  const archived = shelf === "inbox";
  const archive = act(async () => {
    await call("set_archived", { id, archived });
    go("inbox", next);
    return archived ? t`Archived` : t`Moved to the inbox`;
  });
  const snooze = (/** @type {T.Later} */ until) =>
    act(async () => {
      const time = await call("snooze", { id, until });
      go("inbox", next);
      return t`Snoozed until ${exact(time)}`;
    });
  // It is closed first, since an entry that is open gets read. The focus keeps its place in the list.
  const unread = act(async () => {
    /** @type {HTMLElement | null} */ (document.querySelector(".row.selected > a"))?.focus();
    go("inbox", { ...next, entry: null });
    await call("mark_unread", { ids: [id] });
  });
  return [
    tool(
      {
        icon: archived ? "archive" : "inbox",
        label: archived ? t`Archive` : t`Move to the inbox`,
        key: "e",
        id: "archive",
      },
      archive,
    ),
    menu({ icon: "snooze", label: t`Snooze`, key: "s", id: "snooze" }, [
      [t`For an hour`, snooze("hour")],
      [t`Until tomorrow`, snooze("tomorrow")],
      [t`For a week`, snooze("week")],
    ]),
    tool({ icon: "unread", label: t`Mark unread`, key: "u", id: "unread" }, unread),
  ];
}

/**
 * @param {T.EntryView} view
 * @param {import("../route.js").Params} next
 * @param {number} [claim] That of the finding to open at.
 */
export function entry(view, next, claim) {
  const { id, watch, created_at, state } = view.entry;
  return html`<article class="reading" tabindex="0" aria-label=${view.entry.decided ?? view.entry.title}>
    <header class="meta">
      ${entryTags(view.entry)}
      ${watch ? html`<a class="clipped" href=${href("watches", { watch })}>${watch}</a>` : nothing}
      <time>${exact(created_at)}</time>
      <span class="tools">
        ${state === "pending" ? nothing : filing(view.entry, next)}
        ${tool({ icon: "export", label: t`Export`, id: "export" }, exporting({ kind: "entry", id }))}
      </span>
    </header>
    ${view.note ? html`<p class="muted note">${t`Your note: ${view.note}`}</p>` : nothing}
    ${content(view, claim)}
    <details class="why">
      <summary>${t`Why you see this`}</summary>
      ${explanation(view.why)}
    </details>
  </article>`;
}
