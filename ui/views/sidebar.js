/** @import * as T from "../types" */

import { act } from "../act.js";
import { count } from "../format.js";
import { href } from "../route.js";
import { call } from "../transport.js";
import { html, nothing } from "../vendor/lit.js";

const LINKS = { inbox: "Inbox", watches: "Watches", ledger: "Ledger", settings: "Settings" };
const STEPS = {
  scanning: "Scanning",
  learning: "Learning",
  researching: "Researching",
  recalibrating: "Recalibrating",
  installing: "Installing",
};

/**
 * Runs one watch or all, and says how it went.
 * @param {string} [watch]
 */
export function checking(watch) {
  return act(async () => {
    const runs = await call("run", { watch });
    const error = runs.find((run) => run.error)?.error;
    if (error) throw new Error(error);
    const unseen = runs.flatMap((run) => run.sources).filter((it) => it.outcome === "unseen");
    if (unseen.length > 0) return `${count(unseen.length, "source")} could not be read.`;
    if (runs.length === 0) return "Every watch is paused.";
    return runs.some((run) => run.entry) ? "There is news in the inbox." : "Checked. Nothing new.";
  });
}

/** @param {T.Progress} progress */
function working({ subject, step, done, total }) {
  return html`<label class="working">
    <span>${STEPS[step]} ${subject}</span>
    <progress max=${total || 1} value=${total ? done : nothing}></progress>
  </label>`;
}

/**
 * @param {string} view
 * @param {T.Status} status
 * @param {T.Progress[]} progress
 */
export function sidebar(view, status, progress) {
  /** @type {Record<string, unknown>} */
  const marks = {
    inbox: status.badge > 0 && html`<span class="badge" id="badge">${status.badge}</span>`,
    watches: status.sources_unseen > 0 && html`<span class="tag warn">unseen</span>`,
  };
  const link = (/** @type {[string, string]} */ [name, label]) => {
    const here = name === view || (name === "watches" && view === "new");
    return html`<a href=${href(name)} aria-current=${here ? "page" : nothing}>
      ${label}${marks[name] || nothing}
    </a>`;
  };
  const idle = status.watches.length === 0;
  const toggle = act(() => call("set_paused", { paused: !status.paused }));
  return html`<nav class="sidebar" aria-label="Views">
    <div class="brand"><img src="icon.svg" alt="" />Tidings</div>
    ${Object.entries(LINKS).map(link)}
    <footer>
      ${progress.slice(0, 2).map(working)}
      <p class="notice" ?hidden=${!status.paused}>Paused. Nothing is being watched.</p>
      <p class="notice" id="offline" ?hidden=${!status.offline_since}>Offline. Tidings keeps trying.</p>
      <button id="check" ?hidden=${idle} @click=${checking()}>Check now</button>
      <button id="pause" ?hidden=${idle} @click=${toggle}>${status.paused ? "Resume" : "Pause"}</button>
    </footer>
  </nav>`;
}
