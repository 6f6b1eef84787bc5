/** @import * as T from "../types" */

import { act, exporting } from "../act.js";
import { exact } from "../format.js";
import { go, href } from "../route.js";
import { call } from "../transport.js";
import { html, keyed, nothing, repeat } from "../vendor/lit.js";
import { t } from "../words.js";
import { input, searchBox, searched, select } from "./fields.js";
import { locus } from "./quotes.js";
import { empty, failure } from "./states.js";

const PAGE = 100;

/** @type {Record<T.ClaimState, [label: string, tone: string]>} */
const STATES = {
  holds: [t`Holds`, "accent"],
  corrected: [t`Corrected`, "warn"],
  withdrawn: [t`Withdrawn`, ""],
};

/** @type {import("../main.js").View} */
export async function ledger(params, status) {
  const names = status.watches.map((it) => it.name);
  const watch = names.find((name) => name === params.watch) ?? names[0] ?? "";
  const query = { search: params.search ?? null, on: params.on ?? null, limit: null };
  const limit = Number(params.limit ?? PAGE);
  const id = Number(params.claim);
  const link = (/** @type {number} */ claim) => href("ledger", { ...params, watch, claim });
  const [claims, pane] = await Promise.all([
    call("ledger", { watch, query: { ...query, limit } }),
    id
      ? call("claim", { id, on: query.on }).then((it) => history(it, id, link, query.on), failure)
      : about(),
  ]);
  const setting = (/** @type {string} */ name) => (/** @type {string} */ value) =>
    go("ledger", { watch, search: searched(), on: params.on, [name]: value });
  const dated = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    target.reportValidity() && setting("on")(target.value);
  const options = new Map(names.map((name) => [name, name]));
  return html`<main class="split">
    <section class="list" aria-label=${t`Claims`}>
      <header class="filters">
        ${searchBox(t`Search claims`, query.search ?? "", setting("search"))}
        ${select({ name: "watch", label: t`Watch`, options, value: watch, onChange: setting("watch") })}
        <label @change=${dated}>${t`As known on`} ${input("on", query.on ?? "", { type: "date" })}</label>
      </header>
      <ul>
        ${repeat(
          claims.reverse(),
          (it) => it.claim,
          (it) => row(it, link(it.claim), it.claim === id),
        )}
        <li class="none" ?hidden=${claims.length > 0}>${t`No claims match.`}</li>
        <li class="none" ?hidden=${claims.length < limit}>
          <a class="more" href=${href("ledger", { ...params, limit: limit + PAGE })}>${t`Show older claims`}</a>
        </li>
      </ul>
      <footer>
        ${t`Export as`}
        <button class="quiet" @click=${exporting({ kind: "ledger-markdown", watch, query })}>Markdown</button>
        <button class="quiet" @click=${exporting({ kind: "ledger-json", watch, query })}>JSON</button>
      </footer>
    </section>
    ${keyed(id, pane)}
  </main>`;
}

/** @param {T.Claim} claim */
function state({ state }) {
  const [label, tone] = STATES[state];
  return html`<span class="tag ${tone}">${label}</span>`;
}

/**
 * @param {T.Claim} claim
 * @param {string} link
 * @param {boolean} selected
 */
function row(claim, link, selected) {
  return html`<li class="row ${selected ? "selected" : ""}">
    <a href=${link} aria-current=${selected ? "true" : nothing}>
      <span class="meta">${state(claim)}<span class="clipped">${claim.context || claim.item}</span></span>
      <span class="title">${claim.statement}</span>
    </a>
  </li>`;
}

function about() {
  return empty(
    t`All that this watch knows`,
    t`Open a claim for its history and evidence, or to reverse a wrong correction.`,
  );
}

/**
 * @param {{since: string, until: string | null}} span
 */
function span({ since, until }) {
  return until ? t`${exact(since)} to ${exact(until)}` : t`since ${exact(since)}`;
}

/** @param {T.Restoration} restoration */
function restoration({ corrected_at, restored_at, by_user, undone_at }) {
  const [from, to] = [exact(corrected_at), exact(restored_at)];
  return html`<p class="muted">
    ${by_user ? t`It was corrected on ${from}. You restored it on ${to}.` : t`It was corrected on ${from}. What corrected it was gone on ${to}.`}
    ${undone_at ? t`You undid that on ${exact(undone_at)}.` : nothing}
  </p>`;
}

/**
 * @param {T.ClaimHistory} history
 * @param {number} id
 * @param {(claim: number) => string} link
 * @param {string | null} on The day that it is shown as of. The past cannot be changed.
 */
function history({ timeline, restorations, evidence }, id, link, on) {
  const claim = timeline.find((it) => it.claim === id);
  const moment = (/** @type {T.Claim} */ it) => {
    const restore = act(async () => {
      await call("restore", { id: it.claim });
      return t`The claim holds again.`;
    });
    const undo = act(async () => {
      await call("undo_restore", { id: it.claim });
      return t`The claim is corrected again.`;
    });
    return html`<li class=${it.claim === id ? "here" : ""}>
      <span class="meta">${state(it)}${span(it)}</span>
      <a href=${link(it.claim)}>${it.statement}</a>
      ${restorations.filter(({ claim }) => claim === it.claim).map(restoration)}
      <button class="quiet restore" ?hidden=${on || it.state !== "corrected"} @click=${restore}>
        ${t`This correction is wrong`}
      </button>
      <button class="quiet undo" ?hidden=${on || it.state !== "holds" || !it.restored_at} @click=${undo}>
        ${t`The correction was right after all`}
      </button>
    </li>`;
  };
  const testimony = (/** @type {T.Testimony} */ it) =>
    html`<div class="finding">
      <span class="meta"><span class="item" title=${it.source}>${it.item}</span>${locus(it.at)}${span(it)}</span>
      <blockquote>${it.quote}</blockquote>
    </div>`;
  return html`<article class="reading" tabindex="0" aria-label=${t`History and evidence`}>
    <p class="muted" ?hidden=${!on}>${t`As known at the end of ${on}.`}</p>
    <p class="muted">${claim?.context}</p>
    <h1>${claim?.statement}</h1>
    <h2>${t`History`}</h2>
    <ol class="timeline">${timeline.map(moment)}</ol>
    <h2>${t`Evidence`}</h2>
    ${evidence.map(testimony)}
  </article>`;
}
