/** @import * as T from "../types" */

import { act } from "../act.js";
import { count, exact, relative } from "../format.js";
import { go, href } from "../route.js";
import { call } from "../transport.js";
import { html, keyed, nothing } from "../vendor/lit.js";
import { actions } from "./actions.js";
import { ANALYSTS, whereTextGoes } from "./analyst.js";
import { explanation } from "./entry.js";
import { checking } from "./sidebar.js";
import { sourceEditor, sources } from "./sources.js";
import { editWatch } from "./watch-form.js";

const RUNS_SHOWN = 30;
const TABS = { "": "Health", settings: "Settings", actions: "Actions" };

/** @type {import("../main.js").View} */
export async function watches(params, status) {
  const watch = status.watches.find((it) => it.name === params.watch) ?? status.watches[0];
  if (!watch) return nothing;
  const runs = await call("runs", { watch: watch.name, limit: RUNS_SHOWN });
  return html`<main class="split narrow">
    <section class="list" aria-label="Watches">
      <header><button id="add" @click=${() => go("new")}>New watch</button></header>
      <ul>${status.watches.map((it) => row(it, it === watch))}</ul>
    </section>
    ${keyed(watch.name, await detail(watch, runs, params))}
  </main>`;
}

/** @param {T.WatchStatus} watch */
function outlook({ running, next_run, overdue }) {
  if (running) return "Running now";
  if (!next_run) return "Paused";
  return overdue ? `Was due ${relative(next_run)}` : `Next run ${relative(next_run)}`;
}

/**
 * @param {T.WatchStatus} watch
 * @param {boolean} selected
 */
function row(watch, selected) {
  const trouble = watch.error ? "failed" : watch.sources.some((it) => it.outage) && "unseen";
  return html`<li class="row ${selected ? "selected" : ""}">
    <a href=${href("watches", { watch: watch.name })} aria-current=${selected ? "true" : nothing}>
      <span class="title">${watch.name}</span>
      <span class="meta">
        ${trouble ? html`<span class="tag warn">${trouble}</span>` : nothing}${outlook(watch)}
      </span>
    </a>
  </li>`;
}

/**
 * @param {T.WatchStatus} watch
 * @param {T.RunRecord[]} runs
 * @param {Record<string, string | undefined>} params
 */
async function detail(watch, runs, { tab = "", source }) {
  const { name, paused } = watch;
  const link = (/** @type {[string, string]} */ [key, label]) =>
    html`<a href=${href("watches", { watch: name, tab: key })} aria-current=${key === tab ? "page" : nothing}>${label}</a>`;
  /** @type {Record<string, unknown>} */
  const tabs = {
    settings: [editWatch(watch), removal(name)],
    actions: tab === "actions" && (await actions(watch)),
  };
  return html`<article class="reading">
    <header class="headline">
      <h1>${name}</h1>
      <button @click=${checking(name)}>Run now</button>
      <button @click=${act(() => call("set_paused", { watch: name, paused: !paused }))}>
        ${paused ? "Resume" : "Pause"}
      </button>
    </header>
    <nav class="tabs" aria-label="Parts of the watch">${Object.entries(TABS).map(link)}</nav>
    ${tabs[tab] ?? (source ? sourceEditor(watch, source) : health(watch, runs))}
  </article>`;
}

/**
 * @param {T.WatchStatus} watch
 * @param {T.RunRecord[]} runs
 */
function health(watch, runs) {
  return html`<p class="notice" ?hidden=${!watch.error}>The last run failed. ${watch.error}</p>
    <h2>Sources</h2>
    ${sources(watch)}
    ${research(watch)}
    <h2>Runs</h2>
    <p class="muted">
      ${outlook(watch)}${watch.pending ? `, with ${count(watch.pending, "change")} queued` : ""}.
    </p>
    ${runs.map((it) => keyed(it.id, run(it)))}`;
}

/** @param {T.WatchStatus} status */
function research({ name: watch, analyst_in_use, sends_to }) {
  const running = (/** @type {"recalibrate" | "report"} */ command) =>
    act(async () => {
      const [run] = await call(command, { watch });
      if (run?.error) throw new Error(run.error);
      if (run?.entry) return go("inbox", { entry: run.entry });
      return run?.recalibrated ? "The ledger agrees with the sources." : "No source could be read.";
    });
  return html`<h2>Research</h2>
    <p id="research">${ANALYSTS[analyst_in_use]}. ${whereTextGoes(sends_to)}</p>
    <div class="buttons">
      <button @click=${running("recalibrate")}>Recalibrate</button>
      <button ?hidden=${analyst_in_use !== "llm"} @click=${running("report")}>Write a report</button>
    </div>`;
}

/** @param {T.RunRecord} run */
function run({ started_at, state, outcomes, missed, why }) {
  const outcome = state === "done" ? [...new Set(outcomes.map(([, it]) => it))].join(", ") : state;
  return html`<details class="run">
    <summary>
      <time>${exact(started_at)}</time>
      ${outcome}${why.level ? `, ${why.level === "none" ? "not told" : why.level}` : ""}
      <span class="muted" ?hidden=${!missed}>after ${count(missed, "missed shift")}</span>
    </summary>
    ${explanation(why)}
  </details>`;
}

/** @param {string} watch */
function removal(watch) {
  const remove = act(async () => {
    await call("remove_watch", { watch });
    go("watches");
    return `Removed “${watch}”.`;
  });
  return html`<details class="why" id="removal">
    <summary>Remove this watch…</summary>
    <p>Its ledger and entries are deleted for good. Your notes and published briefs stay.</p>
    <button class="danger" @click=${remove}>Remove for good</button>
  </details>`;
}
