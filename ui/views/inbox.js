/** @import * as T from "../types" */

import { act, Undoable } from "../act.js";
import { exact, relative } from "../format.js";
import { current, go, href, isDrawn } from "../route.js";
import { call } from "../transport.js";
import { html, keyed, nothing, repeat } from "../vendor/lit.js";
import { count, t } from "../words.js";
import { tabs } from "./controls.js";
import { decisionButtons, isEdited } from "./draft.js";
import { entry, entryTags } from "./entry.js";
import { searchBox, searched, select } from "./fields.js";
import { calm, failure } from "./states.js";

const PAGE = 100;

const CHANNELS = {
  "": t`What needs you`,
  all: t`All channels`,
  notify: t`Notices`,
  digest: t`Digest`,
  proposal: t`Proposals`,
  approval: t`Approvals`,
  alert: t`Alerts`,
};

const SHELVES = { inbox: t`Inbox`, snoozed: t`Snoozed`, archive: t`Archived` };

const EMPTY = {
  inbox: t`No decisions, notices or alerts.`,
  snoozed: t`Nothing is snoozed.`,
  archive: t`Nothing is archived.`,
};

/** The address as last drawn. A redraw of the same one must leave the scroll position alone. */
let address = "";

addEventListener("drawn", () => {
  if (address === location.hash || !isDrawn()) return;
  address = location.hash;
  document.querySelector(".told.sought")?.scrollIntoView({ block: "center" });
});

/** @type {import("../main.js").View} */
export async function inbox({ claim, ...params }, status) {
  const id = Number(params.entry);
  const opened = id ? open(id, () => Number(current().params.entry) === id) : null;
  const { channel, watch, search, shelf = "inbox" } = params;
  const limit = Number(params.limit ?? PAGE);
  // A search looks everywhere, and what has been put away is all shown.
  const query = /** @type {T.InboxQuery} */ ({
    channel: channel === "all" ? null : channel,
    needs_user: !channel && !search && shelf === "inbox",
    watch,
    search,
    limit,
    shelf: search ? null : shelf,
  });
  await opened?.catch(() => {});
  const entries = (await call("inbox", { query })).sort(inReadingOrder);

  const at = entries.findIndex((it) => it.id === id);
  const next = at < 0 ? null : (entries[at + 1] ?? entries[at - 1])?.id;
  const pane = await opened?.then(
    (it) => entry(it, { ...params, entry: String(next ?? "") }, Number(claim)),
    failure,
  );
  const line = (/** @type {T.Entry} */ it) =>
    row(it, href("inbox", { ...params, entry: it.id }), it.id === id, Boolean(search));
  const none = channel || watch || search ? t`No entry matches.` : EMPTY[query.shelf ?? "inbox"];
  return html`<main class="split">
    <section class="list" aria-label=${t`Entries`}>
      ${filters(params, status, query)}
      <ul>
        ${repeat(entries, (it) => it.id, line)}
        <li class="none" ?hidden=${entries.length > 0}>${none}</li>
        <li class="none" ?hidden=${entries.length < limit}>
          <a class="more" href=${href("inbox", { ...params, limit: limit + PAGE })}>${t`Show older entries`}</a>
        </li>
        <li class="none" ?hidden=${!query.needs_user}>
          <a href=${href("inbox", { ...params, channel: "digest" })}>${t`Show the entries for the digest`}</a>
        </li>
      </ul>
    </section>
    ${keyed(id, pane ?? calm(status))}
  </main>`;
}

/**
 * An entry with all that is behind it. Looking at it marks it read.
 * @param {number} id
 * @param {() => boolean} isStillOpen A slow drawing must not undo a "mark unread" that came after it.
 */
export async function open(id, isStillOpen = () => true) {
  const view = await call("entry", { id });
  if (view.entry.state === "unread" && isStillOpen()) {
    await call("mark_read", { id });
    dispatchEvent(new Event("acted"));
  }
  return view;
}

/**
 * Decisions first, then the newest.
 * @param {T.Entry} a
 * @param {T.Entry} b
 */
function inReadingOrder(a, b) {
  const waits = Number(b.state === "pending") - Number(a.state === "pending");
  return waits || Date.parse(b.listed_at) - Date.parse(a.listed_at) || b.id - a.id;
}

/**
 * @param {import("../route.js").Params} params
 * @param {T.Status} status
 * @param {T.InboxQuery} query
 */
function filters(params, status, query) {
  const { channel = "", watch = "", search = "", shelf = "inbox" } = params;
  const readAll = act(async () => {
    const ids = await call("mark_all_read", { query: { ...query, limit: null } });
    if (ids.length === 0) return t`Nothing in this list is unread.`;
    const said = t`Marked ${count(ids.length, "entry")} as read.`;
    return new Undoable(said, () => call("mark_unread", { ids }));
  });
  const setting = (/** @type {string} */ name) => (/** @type {string} */ value) =>
    go("inbox", { ...params, limit: null, search: searched(), [name]: value });
  const watches = [["", t`All watches`], ...status.watches.map(({ name }) => [name, name])];
  return html`<header class="filters">
    ${searchBox(t`Search entries`, search, setting("search"))}
    <div class="joined">
      ${select({ name: "channel", label: t`Channel`, options: CHANNELS, value: channel, onChange: setting("channel") })}
      ${select({ name: "watch", label: t`Watch`, options: new Map(/** @type {[string, string][]} */ (watches)), value: watch, onChange: setting("watch") })}
    </div>
    <div class="shelves">
      ${tabs(t`Shelves`, SHELVES, search ? "" : shelf, (shelf) => href("inbox", { channel, watch, shelf }))}
      <button class="quiet" id="read-all" @click=${readAll}>${t`Read all`}</button>
    </div>
  </header>`;
}

/**
 * @param {T.Entry} entry
 * @param {string} link
 * @param {boolean} selected
 * @param {boolean} isFound By a search, which looks on every shelf.
 */
function row(entry, link, selected, isFound) {
  const isDecidable = entry.state === "pending" && !entry.stale && !isEdited(entry.id);
  const small = entry.channel === "digest" && entry.kind !== "digest";
  const classes = [
    entry.state,
    entry.channel,
    small && "small",
    entry.stale && "stale",
    selected && "selected",
  ];
  const time = entry.shelf === "snoozed" ? entry.listed_at : entry.created_at;
  return html`<li class="row ${classes.filter(Boolean).join(" ")}">
    <a href=${link} aria-current=${selected ? "true" : nothing}>
      <span class="meta">
        ${entry.state === "unread" ? html`<span class="dot" role="img" aria-label=${t`Unread`}></span>` : nothing}
        ${entryTags(entry)}
        ${isFound && entry.shelf !== "inbox" ? html`<span class="tag shelf">${SHELVES[entry.shelf]}</span>` : nothing}
        <span class="clipped">${entry.watch}</span>
        <time title=${exact(time)}>${relative(time)}</time>
      </span>
      <span class="title">${entry.decided ?? entry.title}</span>
    </a>
    ${isDecidable && !selected ? decisionButtons(entry.id) : nothing}
  </li>`;
}
