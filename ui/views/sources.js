// A watch's sources: how each is doing, and the forms that add, change and remove one.

/** @import * as T from "../types" */

import { act, exporting } from "../act.js";
import { count, exact, relative } from "../format.js";
import { go, href } from "../route.js";
import { call } from "../transport.js";
import { html, keyed, nothing } from "../vendor/lit.js";
import { KINDS } from "./preview.js";
import { sourceFields, sourceOf } from "./source-form.js";

/** @param {T.WatchStatus} status */
export function sources({ name: watch, sources }) {
  return html`${sources.map((it) => source(it, watch))}
    <div class="buttons">
      <button @click=${() => go("watches", { watch, source: "new" })}>Add a source</button>
      <button @click=${importing(watch)}>Import OPML…</button>
      <button ?hidden=${sources.every((it) => it.kind !== "feed")} @click=${exporting({ kind: "opml", watch })}>
        Export OPML…
      </button>
    </div>`;
}

/** @param {string} [watch] Without one, each of the file's folders becomes a watch. */
export function importing(watch) {
  return act(async () => {
    const imported = await call("import_opml", { watch });
    if (!imported) return;
    go("watches", { watch: imported.watches[0] ?? watch });
    const said = `Added ${count(imported.added, "feed")}.`;
    if (imported.refused.length > 0)
      throw new Error([said, ...imported.refused.slice(0, 3)].join(" "));
    return said;
  });
}

/**
 * @param {T.Source} source
 * @param {string} watch
 */
function source({ id, source, kind, last_seen, outage, skipped }, watch) {
  return html`<div class="finding">
    <code>${source}</code>
    <p class="meta">
      <span class="tag" ?hidden=${!kind}>${kind && KINDS[kind]}</span>
      ${last_seen ? `Last seen clearly ${relative(last_seen)}` : "Not seen yet"}
      <a class="end" href=${href("watches", { watch, source: id })} aria-label="Edit ${source}">Edit</a>
    </p>
    ${
      outage
        ? html`<div class="notice">
            Unseen since ${exact(outage.since)}. ${outage.error}
            <button ?hidden=${!outage.acceptable} @click=${act(() => call("accept", { watch }))}>
              Accept it as it is
            </button>
          </div>`
        : nothing
    }
    ${skipped.map((it) => html`<p class="notice">Skipped ${it.item}. ${it.reason}</p>`)}
  </div>`;
}

/**
 * @param {T.WatchStatus} status
 * @param {string} id A source's, or anything else for a new one.
 */
export function sourceEditor({ name: watch, sources }, id) {
  const old = sources.find((it) => it.id === Number(id));
  const save = act(async (/** @type {HTMLFormElement} */ form) => {
    const source = sourceOf(form);
    await (old
      ? call("edit_source", { id: old.id, source })
      : call("add_sources", { watch, sources: [source] }));
    go("watches", { watch });
    // The run shows at once whether the source can be seen. Its failure is in the watch's health.
    call("run", { watch }).catch(() => {});
    return "Saved.";
  });
  const remove = act(async () => {
    await call("remove_source", { id: Number(id) });
    go("watches", { watch });
    return "The source is no longer watched.";
  });
  return keyed(
    id,
    html`<form id="source" @submit=${save}>
      ${sourceFields(old)}
      <div class="buttons">
        <button class="primary">${old ? "Save" : "Add"}</button>
        <button type="button" @click=${() => go("watches", { watch })}>Cancel</button>
        <button type="button" class="danger end" ?hidden=${!old || sources.length < 2} @click=${remove}>
          Stop watching it
        </button>
      </div>
    </form>`,
  );
}
