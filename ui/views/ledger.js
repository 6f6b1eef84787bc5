/** @import * as T from "../types" */

import { act, exporting } from "../act.js";
import { exact } from "../format.js";
import { go, href } from "../route.js";
import { call } from "../transport.js";
import { html, keyed, nothing } from "../vendor/lit.js";
import { input, reader, select } from "./fields.js";

const PAGE = 100;

/** @type {Record<T.ClaimState, string>} */
const TONES = { holds: "accent", corrected: "warn", withdrawn: "" };

/** @type {import("../main.js").View} */
export async function ledger(params, status) {
  const names = status.watches.map((it) => it.name);
  const watch = names.find((name) => name === params.watch) ?? names[0] ?? "";
  const query = { search: params.search ?? null, on: params.on ?? null, limit: null };
  const limit = Number(params.limit ?? PAGE);
  const id = Number(params.claim);
  const [claims, opened] = await Promise.all([
    call("ledger", { watch, query: { ...query, limit } }),
    id ? call("claim", { id }) : null,
  ]);
  const link = (/** @type {number} */ claim) => href("ledger", { ...params, watch, claim });
  const search = (/** @type {Event} */ event) => {
    event.preventDefault();
    const { text } = reader(/** @type {HTMLFormElement} */ (event.currentTarget));
    go("ledger", { watch: text("watch"), search: text("search"), on: text("on") });
  };
  const options = Object.fromEntries(names.map((name) => [name, name]));
  return html`<main class="split">
    <section class="list" aria-label="Claims">
      <form class="filters" role="search" @submit=${search} @change=${search}>
        ${select({ name: "watch", label: "Watch", options, value: watch })}
        <label>As known on ${input("on", query.on ?? "", { type: "date" })}</label>
        <label>
          Search ${input("search", query.search ?? "", { type: "search", placeholder: "Words, then Enter" })}
        </label>
        <button hidden></button>
      </form>
      <ul>
        ${claims.reverse().map((it) => row(it, link(it.claim), it.claim === id))}
        <li class="none" ?hidden=${claims.length > 0}>No claims match.</li>
        <li class="none" ?hidden=${claims.length < limit}>
          <a href=${href("ledger", { ...params, limit: limit + PAGE })}>Show older claims</a>
        </li>
      </ul>
      <footer>
        Export as
        <button class="quiet" @click=${exporting({ kind: "ledger-markdown", watch, query })}>Markdown</button>
        <button class="quiet" @click=${exporting({ kind: "ledger-json", watch, query })}>JSON</button>
      </footer>
    </section>
    ${keyed(id, opened ? history(opened, id, link) : about())}
  </main>`;
}

/** @param {T.Claim} claim */
function state({ state }) {
  return html`<span class="tag ${TONES[state]}">${state}</span>`;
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
  return html`<section class="empty">
    <h1>All that this watch knows</h1>
    <p>Open a claim for its history and evidence, or to reverse a wrong correction.</p>
  </section>`;
}

/**
 * @param {{since: string, until: string | null}} span
 */
function span({ since, until }) {
  return until ? `${exact(since)} to ${exact(until)}` : `since ${exact(since)}`;
}

/**
 * @param {T.ClaimHistory} history
 * @param {number} id
 * @param {(claim: number) => string} link
 */
function history({ timeline, evidence }, id, link) {
  const claim = timeline.find((it) => it.claim === id);
  const moment = (/** @type {T.Claim} */ it) => {
    const restore = act(async () => {
      await call("restore", { id: it.claim });
      return "The claim holds again.";
    });
    return html`<li class=${it.claim === id ? "here" : ""}>
      <span class="meta">${state(it)}${span(it)}</span>
      <a href=${link(it.claim)}>${it.statement}</a>
      ${it.restored_at ? html`<p class="muted">You restored it on ${exact(it.restored_at)}.</p>` : nothing}
      <button class="quiet restore" ?hidden=${it.state !== "corrected"} @click=${restore}>
        This correction is wrong
      </button>
    </li>`;
  };
  const testimony = (/** @type {T.Testimony} */ it) =>
    html`<div class="finding">
      <span class="meta"><span class="item" title=${it.source}>${it.item}</span>${span(it)}</span>
      <blockquote>${it.quote}</blockquote>
    </div>`;
  return html`<article class="reading">
    <p class="muted">${claim?.context}</p>
    <h1>${claim?.statement}</h1>
    <h2>History</h2>
    <ol class="timeline">${timeline.map(moment)}</ol>
    <h2>Evidence</h2>
    ${evidence.map(testimony)}
  </article>`;
}
