/** @import * as T from "../types" */

import { act } from "../act.js";
import { exact } from "../format.js";
import { current, go, href } from "../route.js";
import { call } from "../transport.js";
import { html, nothing } from "../vendor/lit.js";
import { count, t } from "../words.js";
import { menu, opening, tool } from "./controls.js";
import { symbol } from "./symbols.js";

/** @type {[view: import("./symbols.js").Symbol, label: string, key: number | string][]} */
const LINKS = [
  ["inbox", t`Inbox`, 1],
  ["digest", t`Digest`, 2],
  ["watches", t`Watches`, 3],
  ["ask", t`Ask`, "q"],
  ["ledger", t`Ledger`, 4],
  ["dates", t`Dates`, "d"],
  ["settings", t`Settings`, 5],
];

/** @type {Record<T.Step, (subject: string) => string>} */
const STEPS = {
  scanning: (it) => t`Scanning ${it}`,
  learning: (it) => t`Learning ${it}`,
  crawling: (it) => t`Reading the pages of ${it}`,
  comparing: (it) => t`Comparing the sources of ${it}`,
  researching: (it) => t`Researching ${it}`,
  recalibrating: (it) => t`Recalibrating ${it}`,
  installing: () => t`Installing the models`,
};

/**
 * Runs one watch or all, and says how it went.
 * @param {string} [watch]
 */
export function checking(watch) {
  return act(async () => {
    const runs = await call("run", { watch });
    if (runs.length === 0) return t`Every watch is paused.`;
    const errors = runs.flatMap((run) => run.error ?? []);
    const unseen = runs.flatMap((run) => run.sources).filter((it) => it.outcome === "unseen");
    const told = runs.filter((run) => run.entry).map((run) => run.delivery);
    const said = [
      told.includes("notify") ? t`There is news in the inbox.` : "",
      told.some((it) => it !== "notify") ? t`There is news for the digest.` : "",
      unseen.length > 0 ? t`${count(unseen.length, "source")} could not be read.` : "",
      ...errors,
    ].filter(Boolean);
    if (errors.length > 0) throw new Error(said.join(" "));
    return said.join(" ") || t`Checked. Nothing new.`;
  });
}

/** @param {T.Progress} progress */
export function working({ subject, step, done, total }) {
  return html`<label class="working">
    <span class="clipped">${STEPS[step](subject)}</span>
    <progress max=${total || 1} value=${total > 1 ? done : nothing}></progress>
  </label>`;
}

/** @param {T.Status} status */
function pausing({ paused }) {
  const set = (/** @type {boolean} */ paused) => act(() => call("set_paused", { paused }));
  if (paused) return tool({ icon: "example", label: t`Resume`, id: "resume" }, set(false));
  const until = (/** @type {T.Later} */ later) =>
    act(() => call("pause_until", { later }).then((time) => t`Paused until ${exact(time)}.`));
  return menu({ icon: "pause", label: t`Pause`, id: "pause" }, [
    [t`For an hour`, until("hour")],
    [t`Until tomorrow`, until("tomorrow")],
    [t`Until I resume`, set(true)],
  ]);
}

/** @param {T.Status} status */
function halt({ paused, paused_until, offline_since }) {
  if (paused_until) return t`Paused until ${exact(paused_until)}.`;
  if (paused) return t`Paused. Nothing is being watched.`;
  return offline_since && t`Offline. Tidings keeps trying.`;
}

/**
 * @param {string} view
 * @param {T.Status} status
 * @param {T.Progress[]} progress
 * @param {T.Scene | null} scene
 */
export function sidebar(view, status, progress, scene) {
  /** @type {Record<string, unknown>} */
  const marks = {
    inbox: status.badge > 0 && html`<span class="badge" id="badge">${status.badge}</span>`,
    watches:
      status.sources_unseen > 0 &&
      html`<span class="badge warn" role="img" aria-label=${t`unseen`} title=${t`unseen`}>!</span>`,
  };
  const link = (/** @type {(typeof LINKS)[number]} */ [name, label, key]) => {
    const here = name === view || (name === "watches" && view === "new");
    return html`<a href=${href(name)} title=${label}
      data-key=${key} aria-current=${here ? "page" : nothing}>
      ${symbol(name)}<span class="label">${label}</span>${marks[name] || nothing}
    </a>`;
  };
  const example = current().params.example;
  const other = example ? t`My watches` : t`Example`;
  const halted = halt(status);
  return html`<nav class="sidebar" aria-label=${t`Views`}>
    <div class="brand"><img src="icon.svg" alt="" /><span class="label">Tidings</span></div>
    ${LINKS.map(link)}
    <a class="other" ?hidden=${!scene} href=${href("inbox", { example: example ? null : 1 })} title=${other}>
      ${symbol("example")}<span class="label">${other}</span>
    </a>
    <footer>
      ${progress.slice(0, 2).map(working)}
      <p class="notice" id="halt" role="status" title=${halted ?? ""} ?hidden=${!halted}><span class="label">${halted}</span></p>
      ${
        status.watches.length > 0 && !example
          ? [
              tool({ icon: "check", label: t`Check now`, key: "r", id: "check" }, checking()),
              pausing(status),
            ]
          : nothing
      }
      ${tool({ icon: "keys", label: t`Shortcuts`, key: "?" }, opening("shortcuts"))}
      <button class="unshown" data-key="n" @click=${() => go("new")}></button>
    </footer>
  </nav>`;
}
