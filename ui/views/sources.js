// A watch's sources: how each is doing, and the forms that add, change and remove one.

/** @import * as T from "../types" */

import { act, exporting } from "../act.js";
import { exact, relative } from "../format.js";
import { reworded } from "../remedies.js";
import { go, href } from "../route.js";
import { call } from "../transport.js";
import { forget } from "../unsaved.js";
import { html, keyed, nothing } from "../vendor/lit.js";
import { t } from "../words.js";
import { mayHaveNotes } from "./consent.js";
import { ask } from "./controls.js";
import { importingFeeds } from "./data.js";
import { sourceFields, sourceOf } from "./source-form.js";
import { isPrivate, KINDS, kindAt } from "./source-kinds.js";
import { legend, strip } from "./strip.js";

const PAGE = 50;

/**
 * @param {T.WatchStatus} status
 * @param {import("../route.js").Params} params
 */
export async function sources({ name: watch, sources }, params) {
  const days = new Map((await call("days", { watch })).map((it) => [it.source, it.days]));
  const limit = Number(params.limit ?? PAGE);
  const shown = sources.toSorted((a, b) => Number(!a.outage) - Number(!b.outage)).slice(0, limit);
  return html`${shown.map((it) => source(it, watch, days.get(it.id) ?? []))}
    <p ?hidden=${sources.length <= limit}>
      <a href=${href("watches", { watch, tab: "health", limit: sources.length })}>${t`${sources.length - limit} more`}</a>
    </p>
    ${legend()}
    <div class="buttons">
      <button @click=${() => (params.example ? go("new") : go("watches", { watch, source: "new" }))}>${t`Add a source`}</button>
      <button @click=${importingFeeds(params.example ? undefined : watch)}>${t`Import OPML…`}</button>
      <button ?hidden=${sources.every((it) => it.kind !== "feed")} @click=${exporting({ kind: "opml", watch })}>
        ${t`Export OPML…`}
      </button>
    </div>`;
}

/**
 * @param {T.WatchedSource} source
 * @param {string} watch
 * @param {T.SourceDays["days"]} days
 */
function source({ id, source, title, kind, last_seen, outage, skipped }, watch, days) {
  return html`<div class="finding">
    <p ?hidden=${!title}><b>${title}</b></p>
    <code>${source}</code>
    <p class="meta">
      <span class="tag" ?hidden=${!kind}>${kind && KINDS[kind]}</span>
      ${last_seen ? t`Last seen clearly ${relative(last_seen)}` : t`Not seen yet`}
      <a class="end" href=${href("watches", { watch, source: id })} aria-label=${t`Edit ${source}`}>${t`Edit`}</a>
    </p>
    ${strip(days)}
    ${
      outage
        ? html`<div class="notice">
            ${t`Unseen since ${exact(outage.since)}.`} ${reworded(outage.error)}
            <button ?hidden=${!outage.acceptable} @click=${act(() => call("accept", { watch, source: id }))}>
              ${t`Accept it as it is`}
            </button>
          </div>`
        : nothing
    }
    ${skipped.map((it) => html`<p class="notice">${t`Skipped ${it.item}.`} ${it.reason}</p>`)}
  </div>`;
}

/**
 * @param {T.WatchStatus} status
 * @param {string} id A source's, or anything else for a new one.
 */
export function sourceEditor(status, id) {
  const { name: watch, sources, next_run } = status;
  const old = sources.find((it) => it.id === Number(id));
  const save = act(async (/** @type {HTMLFormElement} */ form, goOn) => {
    const source = sourceOf(form);
    const bringsNotes =
      isPrivate(kindAt(source.location)) && !sources.some((it) => isPrivate(it.kind));
    if (bringsNotes && !(await mayHaveNotes(status))) return false;
    if (old) await call("edit_source", { id: old.id, source });
    else if ((await call("add_sources", { watch, sources: [source] })) === 0) {
      throw new Error(t`“${watch}” watches that already.`);
    }
    goOn("watches", { watch, tab: "health" });
    if (!next_run) return t`Saved. It is read once the pause has ended.`;
    // The run shows at once whether the source can be seen. Its failure is in the watch's health.
    call("run", { watch }).catch(() => {});
    return t`Saved.`;
  });
  const cancel = act(async (/** @type {HTMLButtonElement} */ button) => {
    forget(button.form);
    go("watches", { watch, tab: "health" });
  });
  const remove = act(async (_, goOn) => {
    const question = t`Stop watching “${old?.title ?? old?.source}”?`;
    const consequence = t`The claims that only this source makes are withdrawn. Their history stays.`;
    if (!(await ask({ question, consequence, yes: t`Stop watching it` }))) return;
    await call("remove_source", { id: Number(id) });
    goOn("watches", { watch, tab: "health" });
    return t`The source is no longer watched.`;
  });
  return keyed(
    id,
    html`<form id="source" data-kept="source ${id} ${watch}" @submit=${save}>
      ${sourceFields(old)}
      <div class="buttons">
        <button class="primary">${old ? t`Save` : t`Add`}</button>
        <button type="button" @click=${cancel}>${t`Cancel`}</button>
        <button type="button" class="danger end" ?hidden=${!old || sources.length < 2} @click=${remove}>
          ${t`Stop watching it`}
        </button>
      </div>
    </form>`,
  );
}
