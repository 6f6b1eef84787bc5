// A watch's questions with their answers, and the answers that a brief has moved.

/** @import * as T from "../types" */

import { act } from "../act.js";
import { exact } from "../format.js";
import { call } from "../transport.js";
import { html, nothing, repeat } from "../vendor/lit.js";
import { t } from "../words.js";
import { ask } from "./controls.js";
import { field, input } from "./fields.js";
import { marked } from "./marked.js";
import { place } from "./quotes.js";

const NOT_KNOWN = t`Not known`;

/**
 * @param {T.StandingAnswer[]} all
 * @param {string} watch
 */
export function answers(all, watch) {
  const add = act(async (/** @type {HTMLFormElement} */ form) => {
    await call("add_question", { watch, text: String(new FormData(form).get("question")) });
    form.reset();
  });
  const question = input("question", "", {
    required: true,
    placeholder: t`How much does the Pro plan cost?`,
  });
  return html`${repeat(
    all,
    (it) => it.question,
    (it) => answer(it, watch),
  )}
    <form id="new-question" data-kept="question ${watch}" @submit=${add}>
      ${field(t`What do you want to keep knowing?`, question, t`Tidings answers from this watch's sources, and tells you when the answer moves.`)}
      <div class="buttons"><button>${t`Add question`}</button></div>
    </form>`;
}

/**
 * @param {T.StandingAnswer} it
 * @param {string} watch
 */
function answer({ question, origin, answer, since, model, claims, history }, watch) {
  const remove = act(async () => {
    const asked = {
      question: t`Remove “${question}”?`,
      consequence: t`Its earlier answers go with it.`,
    };
    if (await ask({ ...asked, yes: t`Remove` }))
      await call("remove_question", { watch, text: question });
  });
  const quoted = (/** @type {T.Cited} */ it) =>
    html`<div class="support"><blockquote>${it.statement}</blockquote>${place(it, watch)}</div>`;
  const past = (/** @type {T.PastAnswer} */ it) =>
    html`<li>${it.answer ?? NOT_KNOWN} <time>${t`${exact(it.since)} to ${exact(it.until)}`}</time></li>`;
  return html`<section class="standing ${model ? "concluded" : ""}">
    <h2 class="named">${question}</h2>
    ${answer === null ? html`<p class="muted">${NOT_KNOWN}</p>` : nothing}
    ${answer !== null && model ? html`<p class="conclusion">${byModel(model)} ${answer}</p>` : nothing}
    ${claims.map(quoted)}
    <div class="meta">
      <time>${t`since ${exact(since)}`}</time>
      <span ?hidden=${origin !== "model"}>${t`The model proposed this question.`}</span>
      <button class="tool end" aria-label=${t`Remove “${question}”`} @click=${remove}>${t`Remove`}</button>
    </div>
    <details ?hidden=${history.length === 0}>
      <summary>${t`Earlier answers`}</summary>
      <ul class="plain">${history.map(past)}</ul>
    </details>
  </section>`;
}

/** @param {string} model */
function byModel(model) {
  return html`<span class="tag ask" title=${model}>${t`Model`}</span>`;
}

/**
 * @param {T.Move[]} all
 * @param {string} watch
 */
export function moves(all, watch) {
  const side = (/** @type {string | null} */ own, /** @type {string | null} */ other) => {
    if (own === null || other === null) return own ?? NOT_KNOWN;
    const [here, there] = [apart(own, other), apart(other, own)];
    return here && there ? marked(here, there) : marked(own, other);
  };
  const move = (/** @type {T.Move} */ { question, was, now, model, claims }) =>
    html`<div class="finding">
      <p><b>${question}</b></p>
      <dl class="versions">
        <dt>${t`Was`}</dt>
        <dd class="was">${side(was, now)}</dd>
        <dt>${t`Now`}</dt>
        <dd class="now">${model ? byModel(model) : nothing} ${side(now, was)}${claims.map((it) => place(it, watch))}</dd>
      </dl>
    </div>`;
  return all.length
    ? html`<section class="moves"><h2>${t`Answers`}</h2>${all.map(move)}</section>`
    : nothing;
}

/**
 * The claims of a quoted answer that the other one does not quote too.
 * @param {string} own
 * @param {string} other
 */
function apart(own, other) {
  const shared = other.split(" · ");
  return own
    .split(" · ")
    .filter((it) => !shared.includes(it))
    .join(" · ");
}
