/** @import * as T from "../types" */

import { act } from "../act.js";
import { count, exact, relative } from "../format.js";
import { go, href } from "../route.js";
import { call } from "../transport.js";
import { html, keyed, nothing } from "../vendor/lit.js";
import { decisionButtons } from "./draft.js";
import { entry, entryTags } from "./entry.js";
import { select } from "./fields.js";

const PAGE = 100;

const CHANNELS = {
  "": "All channels",
  notify: "Notifications",
  digest: "Digest",
  proposal: "Proposals",
  approval: "Approvals",
  alert: "Alerts",
};

/** @type {import("../main.js").View} */
export async function inbox(params, status) {
  const id = Number(params.entry);
  const opened = id ? await call("entry", { id }) : null;
  if (opened?.entry.state === "unread") await call("mark_read", { id });

  const channel = /** @type {T.Channel | null} */ (params.channel ?? null);
  const limit = Number(params.limit ?? PAGE);
  const entries = await call("inbox", { query: { channel, limit } });
  entries.sort((a, b) => +(b.state === "pending") - +(a.state === "pending") || b.id - a.id);

  const makeDigest = act(async () => {
    const { entry } = await call("digest");
    return entry ? go("inbox", { entry }) : "Nothing new since the last digest.";
  });
  const filter = (/** @type {string} */ channel) => go("inbox", { entry: id, channel });
  return html`<main class="split">
    <section class="list" aria-label="Entries">
      <header>
        ${select({ label: "Channel", options: CHANNELS, value: channel ?? "", onChange: filter })}
        <button class="quiet" id="digest" @click=${makeDigest}>Digest now</button>
        <button class="quiet" @click=${act(() => call("mark_all_read"))}>Read all</button>
      </header>
      <ul>
        ${entries.map((it) => row(it, href("inbox", { ...params, entry: it.id }), it.id === id))}
        <li class="none" ?hidden=${entries.length > 0}>No entries here.</li>
        <li class="none" ?hidden=${entries.length < limit}>
          <a href=${href("inbox", { ...params, limit: limit + PAGE })}>Show older entries</a>
        </li>
      </ul>
    </section>
    ${keyed(id, opened ? entry(opened) : calm(status))}
  </main>`;
}

/**
 * @param {T.Entry} entry
 * @param {string} link
 * @param {boolean} selected
 */
function row(entry, link, selected) {
  const small = entry.channel === "digest" && entry.kind !== "digest";
  const classes = [
    entry.state,
    entry.channel,
    small && "small",
    entry.stale && "stale",
    selected && "selected",
  ];
  return html`<li class="row ${classes.filter(Boolean).join(" ")}">
    <a href=${link} aria-current=${selected ? "true" : nothing}>
      <span class="meta">
        ${entryTags(entry)}
        <span class="clipped">${entry.watch}</span>
        <time title=${exact(entry.created_at)}>${relative(entry.created_at)}</time>
      </span>
      <span class="title">${entry.title}</span>
    </a>
    ${entry.state === "pending" && !entry.stale ? keyed(entry.id, decisionButtons(entry.id)) : nothing}
  </li>`;
}

/**
 * With no entry open: why silence can be trusted, or why not.
 * @param {T.Status} status
 */
function calm(status) {
  const sources = status.watches.flatMap((watch) => watch.sources);
  const times = sources.flatMap((it) => (it.outage ? [] : (it.last_seen ?? []))).sort();
  const last = times.at(-1);
  return html`<section class="empty">
    <img src="icon.svg" alt="" />
    <h1>${status.badge > 0 ? `${status.badge} waiting for you` : "Nothing needs you"}</h1>
    <p>
      ${times.length} of ${count(sources.length, "source")}
      seen${last ? `, the last ${relative(last)}` : ""}.
    </p>
  </section>`;
}
