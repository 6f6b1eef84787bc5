// The box that takes a question, and what the ledger says to it.

/** @import * as T from "../types" */

import { exact } from "../format.js";
import { messageOf } from "../remedies.js";
import { go } from "../route.js";
import { call, listen } from "../transport.js";
import { html, nothing } from "../vendor/lit.js";
import { t } from "../words.js";
import { checkbox, input, select } from "./fields.js";
import { place, version } from "./quotes.js";
import { empty } from "./states.js";

/**
 * The last question. The window is redrawn often, and the model takes seconds over an answer, so
 * it is asked again only when the data has changed. A conclusion costs money, and is final.
 * @type {{key: string, shown: unknown, state: "waiting" | "fresh" | "stale" | "final"} | undefined}
 */
let last;

listen("changed", () => {
  if (last?.state === "fresh") last.state = "stale";
});

/** @type {import("../main.js").View} */
export async function ask(params, status, progress) {
  const names = status.watches.map((it) => it.name);
  const watch = names.find((name) => name === params.watch);
  const options = new Map([["", t`All watches`]]);
  for (const name of names) options.set(name, name);
  const submit = (/** @type {Event & {currentTarget: HTMLFormElement}} */ event) => {
    event.preventDefault();
    if (!event.currentTarget.reportValidity()) return;
    const typed = new FormData(event.currentTarget);
    go("ask", Object.fromEntries([...typed].map(([name, it]) => [name, String(it).trim()])));
  };
  const { question, on, example } = params;
  const hasModel = status.watches.some(
    (it) => it.analyst_in_use === "llm" && (!watch || it.name === watch),
  );
  const command = hasModel && params.conclude ? "conclude" : "ask";
  return html`<main class="page asking">
    <form role="search" @submit=${submit} @change=${submit}>
      <span class="joined">
        <input type="text" name="question" data-key="/" .value=${question ?? ""} autofocus
          aria-label=${t`Ask a question`} placeholder=${t`Ask a question`} autocomplete="off" />
        <button class="primary">${t`Ask`}</button>
      </span>
      ${select({ name: "watch", label: t`Watch`, options, value: watch ?? "" })}
      <label>${t`As known on`} ${input("on", on, { type: "date" })}</label>
    ${hasModel ? checkbox("conclude", command === "conclude", t`Have the language model conclude`) : nothing}
    </form>
    <div class="reply" aria-live="polite">
      ${question ? replyTo(command, { question, watch, on }, example, progress.length > 0) : about()}
    </div>
  </main>`;
}

/**
 * What there is to show now. The window is redrawn when the reply comes.
 * @param {"ask" | "conclude"} command
 * @param {{question: string, watch?: string, on?: string}} asked
 * @param {string | undefined} example
 * @param {boolean} isBusy A run is changing the ledger, so a new reply would not last.
 */
function replyTo(command, asked, example, isBusy) {
  const key = JSON.stringify([command, asked, example]);
  if (last?.key === key && (last.state !== "stale" || isBusy)) return last.shown;
  /** @type {NonNullable<typeof last>} */
  const turn = { key, shown: last?.key === key ? last.shown : waiting(), state: "waiting" };
  last = turn;
  call(command, asked)
    .then(reply, (error) => html`<p class="notice" role="alert">${messageOf(error)}</p>`)
    .then((shown) => {
      Object.assign(turn, { shown, state: command === "ask" ? "fresh" : "final" });
      dispatchEvent(new Event("acted"));
    });
  return turn.shown;
}

function about() {
  return empty(
    t`Ask what Tidings knows`,
    t`Ask in your own words. The answer is quoted from your sources.`,
  );
}

function waiting() {
  return html`<label class="working">${t`Looking for the answer`}<progress></progress></label>`;
}

/** @param {T.Reply} reply */
function reply({ answer, model, claims }) {
  const [best, ...others] = claims;
  if (!best) return empty(t`Tidings does not know`, t`No claim in the ledger answers that.`);
  const listed = (/** @type {T.Support} */ it) => html`<div class="finding">${support(it)}</div>`;
  if (model) {
    return html`<section class="best"><div class="said">${answer}</div></section>
      <h2>${t`Concluded by ${model} from these claims`}</h2>
      ${claims.map(listed)}`;
  }
  return html`<section class="best">${support(best)}</section>
    ${others.length > 0 ? html`<h2>${t`Related claims`}</h2>` : nothing}${others.map(listed)}`;
}

/** @param {T.Support} claim */
function support(claim) {
  const { was, watch, since } = claim;
  const whence = html`<span>${watch}</span><time>${t`since ${exact(since)}`}</time>`;
  return html`<div class="said">${version(claim, was ?? claim)}</div>
    ${was ? html`<p class="before"><span class="muted">${t`Was`}</span> ${was.statement}</p>` : nothing}
    ${place(claim, watch, whence)}`;
}
