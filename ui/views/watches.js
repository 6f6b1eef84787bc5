/** @import * as T from "../types" */

import { act } from "../act.js";
import { exact, relative } from "../format.js";
import { reworded } from "../remedies.js";
import { go, href } from "../route.js";
import { toast } from "../toast.js";
import { call } from "../transport.js";
import { html, keyed, nothing, repeat } from "../vendor/lit.js";
import { count, t } from "../words.js";
import { actions } from "./actions.js";
import { ANALYSTS, whereTextGoes } from "./analyst.js";
import { answers } from "./answers.js";
import { conflicts } from "./conflicts.js";
import { confirmed, more, tabs } from "./controls.js";
import { explanation, LEVELS } from "./entry.js";
import { marks } from "./marks.js";
import { setAside } from "./set-aside.js";
import { checking } from "./sidebar.js";
import { sourceEditor, sources } from "./sources.js";
import { OUTCOMES } from "./strip.js";
import { editWatch } from "./watch-form.js";

const RUNS_SHOWN = 30;
/** @type {Record<Exclude<T.RunState, "done">, string>} */
const STATES = { running: t`running`, parked: t`stopped`, failed: t`failed`, skipped: t`skipped` };
/** @param {T.WatchStatus} watch */
const tabsOf = ({ conflicts }) => ({
  answers: t`Answers`,
  health: t`Health`,
  conflicts: conflicts ? t`Conflicts (${conflicts})` : t`Conflicts`,
  marks: t`Marks`,
  aside: t`Set aside`,
  settings: t`Settings`,
  actions: t`Actions`,
});

/** @type {import("../main.js").View} */
export async function watches(params, status) {
  const watch = status.watches.find((it) => it.name === params.watch) ?? status.watches[0];
  if (!watch) return nothing;
  return html`<main class="split narrow">
    <section class="list" aria-label=${t`Watches`}>
      <header><button id="add" @click=${() => go("new")}>${t`New watch`}</button></header>
      <ul>${status.watches.map((it) => row(it, it === watch))}</ul>
    </section>
    ${keyed(watch.name, await detail(watch, params))}
  </main>`;
}

/** @param {T.WatchStatus} watch */
function outlook({ running, next_run, overdue }) {
  if (running) return overdue ? t`Running, and overdue` : t`Running now`;
  if (!next_run) return t`Paused`;
  return overdue ? t`Was due ${relative(next_run)}` : t`Next run ${relative(next_run)}`;
}

/**
 * @param {T.WatchStatus} watch
 * @param {boolean} selected
 */
function row(watch, selected) {
  const trouble = watch.error
    ? STATES.failed
    : watch.sources.some((it) => it.outage) && OUTCOMES.unseen;
  return html`<li class="row ${selected ? "selected" : ""}">
    <a href=${href("watches", { watch: watch.name })} aria-current=${selected ? "true" : nothing}>
      <span class="title">${watch.name}</span>
      <span class="meta">
        ${trouble ? html`<span class="tag warn">${trouble}</span>` : nothing}${outlook(watch)}
      </span>
      <span class="meta conflicting" ?hidden=${!watch.conflicts}>${count(watch.conflicts, "possible conflict")}</span>
    </a>
  </li>`;
}

/**
 * @param {T.WatchStatus} watch
 * @param {import("../route.js").Params} params
 */
async function detail(watch, params) {
  const { name, paused } = watch;
  const standing = await call("answers", { watch: name });
  const { source, tab = standing.length && !source ? "answers" : "health" } = params;
  const part = () => {
    if (tab === "answers") return answers(standing, name);
    if (tab === "settings") return [editWatch(watch), removal(watch)];
    if (tab === "conflicts") return conflicts(name);
    if (tab === "marks") return marks(name);
    if (tab === "aside") return setAside(name, params);
    if (tab === "actions") return actions(watch, params);
    return source ? sourceEditor(watch, source) : health(watch, params);
  };
  return html`<article class="reading" tabindex="0" aria-label=${name}>
    <header class="headline">
      <h1>${name}</h1>
      <button @click=${checking(name)}>${t`Run now`}</button>
      <button id="pause-watch" @click=${act(() => call("set_paused", { watch: name, paused: !paused }))}>
        ${paused ? t`Resume` : t`Pause`}
      </button>
    </header>
    ${tabs(t`Parts of the watch`, tabsOf(watch), tab, (tab) => href("watches", { watch: name, tab }))}
    ${await part()}
  </article>`;
}

/**
 * @param {T.WatchStatus} watch
 * @param {import("../route.js").Params} params
 */
async function health(watch, params) {
  const limit = Number(params.runs ?? RUNS_SHOWN);
  const runs = await call("runs", { watch: watch.name, limit });
  return html`<p class="notice" ?hidden=${!watch.error}>${t`The last run failed.`} ${reworded(watch.error)}</p>
    <h2>${t`Sources`}</h2>
    ${await sources(watch, params)}
    ${research(watch)}
    <h2>${t`Runs`}</h2>
    <p class="muted">
      ${outlook(watch)}${watch.pending ? t`, with ${count(watch.pending, "change")} queued` : ""}
    </p>
    ${repeat(runs, (it) => it.id, run)}
    ${more(runs, limit, href("watches", { ...params, runs: limit + RUNS_SHOWN }))}`;
}

/** @param {T.WatchStatus} status */
function research({ name: watch, analyst_in_use, sends_to }) {
  const recalibrate = act(async (_, goOn) => {
    const [run] = await call("recalibrate", { watch });
    if (run?.error) throw new Error(run.error);
    if (run?.entry) {
      goOn("inbox", { entry: run.entry });
      return t`The recalibration found differences.`;
    }
    if (run?.recalibrated_in_part) return t`What could not be read has not been checked.`;
    return run?.recalibrated ? t`The ledger agrees with the sources.` : t`No source could be read.`;
  });
  return html`<h2>${t`Research`}</h2>
    <p id="research">${t`${ANALYSTS[analyst_in_use]}.`} ${whereTextGoes(sends_to)}</p>
    <div class="buttons">
      <button @click=${recalibrate}>${t`Recalibrate`}</button>
    </div>`;
}

/** @param {T.RunRecord} run */
function run({ started_at, state, outcomes, missed, why }) {
  const outcome =
    state === "done"
      ? [...new Set(outcomes.map(([, it]) => OUTCOMES[it]))].join(t`, `)
      : STATES[state];
  return html`<details class="run">
    <summary>
      <time>${exact(started_at)}</time>
      ${outcome} ${why.level && html`<span class="tag ${why.level === "major" ? "accent" : ""}">${LEVELS[why.level]}</span>`}
      <span class="muted" ?hidden=${!missed}>${t`after ${count(missed, "missed run")}`}</span>
    </summary>
    ${explanation(why)}
  </details>`;
}

/** @param {T.WatchStatus} status */
function removal({ name: watch, running }) {
  const remove = act(async (_, goOn) => {
    if (running)
      toast(t`“${watch}” will be removed as soon as its run has ended.`, { stays: true });
    await call("remove_watch", { watch });
    goOn("watches");
    return t`Removed “${watch}”.`;
  });
  const asked = {
    id: "removal",
    label: t`Remove this watch…`,
    question: t`Remove “${watch}”?`,
    consequence: t`Its ledger and entries are deleted for good. Your notes and published briefs stay.`,
    yes: t`Remove for good`,
  };
  return html`<div class="buttons apart">${confirmed(asked, remove)}</div>`;
}
