// What a watch's settings would do, shown while they are typed.

/** @import * as T from "../types" */

import { exact, relative } from "../format.js";
import { messageOf } from "../remedies.js";
import { html, nothing, render } from "../vendor/lit.js";
import { count, t } from "../words.js";
import { inShort } from "./marks.js";

/** The rules answer after this pause in typing, and the on-device model after a further one. */
const RULES_MS = 200;
const MODEL_MS = 900;

/** Counts the questions, so that an answer to an earlier one is not shown. */
let latest = 0;

/** The model takes seconds and cannot be called back, so it is asked one question at a time. */
let refining = Promise.resolve();

/** @param {number} ms */
const pause = (ms) => new Promise((done) => setTimeout(done, ms));

/** Where the effect goes. Redrawing the form leaves it alone. */
export const effectBox = () => html`<div class="effect" aria-live="polite"></div>`;

/**
 * @param {HTMLFormElement} form
 * @param {((refined: boolean) => Promise<T.Effect>) | undefined} ask Without it, there is nothing to show.
 */
export async function showEffect(form, ask) {
  const box = /** @type {HTMLElement} */ (form.querySelector(".effect"));
  const turn = ++latest;
  const isCurrent = () => turn === latest && box.isConnected;
  if (!ask) return void render(nothing, box);
  const show = async (/** @type {boolean} */ refined) => {
    try {
      if (!isCurrent()) return false;
      const answer = await ask(refined);
      if (isCurrent()) render(effect(answer), box);
      return answer.can_be_refined;
    } catch (error) {
      if (isCurrent()) render(html`<p class="notice">${messageOf(error)}</p>`, box);
      return false;
    }
  };
  await pause(RULES_MS);
  if (!(await show(false))) return;
  await pause(MODEL_MS);
  refining = refining.then(async () => void (await show(true)));
}

/** @param {T.Effect} effect */
function effect({ coverage, replay, analyst, can_be_refined, embedded, trouble }) {
  return html`${coverage ? covered(coverage, can_be_refined || embedded > 0) : html`<p>${t`Without an intent, weight alone decides.`}</p>`}
    ${replay ? replayed(replay) : nothing}
    <p class="muted" ?hidden=${!can_be_refined}>${t`This is the rules' answer. The on-device model is adding its own…`}</p>
    <p class="muted" ?hidden=${!embedded}>${t`The on-device model has judged ${embedded} of these.`}</p>
    <p class="muted" ?hidden=${analyst !== "llm"}>${t`The language model was not asked, and may judge otherwise.`}</p>
    <p class="notice" ?hidden=${!trouble}>${trouble}</p>`;
}

/**
 * @param {T.Coverage} coverage
 * @param {boolean} hasModel
 */
function covered({ applies, covered, examined, is_whole, statements }, hasModel) {
  if (!applies && !covered) {
    return html`<p class="coverage">
      ${hasModel ? t`The rules can apply no part of this intent to the source, so the on-device model will judge by its meaning.` : t`The rules can apply no part of this intent to the source, so weight alone will decide.`}
    </p>`;
  }
  const all = count(examined, "statement");
  return html`<p class="coverage">
      <b>${is_whole ? t`It covers ${covered} of ${all}.` : t`It covers ${covered} in a sample of ${all}.`}</b>
    </p>
    <ul class="covered">${statements.map((it) => html`<li>${it}</li>`)}</ul>`;
}

/** @param {T.Replay} replay */
function replayed({ examined, is_whole, interrupting, gained, lost, findings }) {
  if (!examined)
    return html`<p class="replay">${t`There were no findings in the last 30 days.`}</p>`;
  const all = count(examined, "finding");
  return html`<p class="replay">
      <b>${is_whole ? t`Of ${all} in the last 30 days, ${interrupting} would have interrupted.` : t`Of the newest ${all}, ${interrupting} would have interrupted.`}</b>
      ${gained + lost ? t`Compared with what happened, that adds ${gained} and takes away ${lost}.` : t`That is what happened, apart from quiet hours and the quota.`}
    </p>
    <ul class="replayed" tabindex="0" aria-label=${t`The last 30 days`}>${findings.map(finding)}</ul>`;
}

/** @param {T.Replayed} finding */
function finding(finding) {
  const { at, interrupted, would_interrupt, reason } = finding;
  return html`<li>
    <div class="place">
      <span class="tag ${would_interrupt ? "accent" : ""}" ?hidden=${interrupted === would_interrupt}>${would_interrupt ? t`Would now interrupt` : t`Would no longer interrupt`}</span>
      <time title=${exact(at)}>${relative(at)}</time>
      <span>${reason}</span>
    </div>
    ${inShort(finding)}
  </li>`;
}
