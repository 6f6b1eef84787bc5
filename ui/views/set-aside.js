// What a watch saw and judged not to be news, and the user's word on where news can be.

/** @import * as T from "../types" */

import { act } from "../act.js";
import { exact, relative } from "../format.js";
import { href } from "../route.js";
import { call } from "../transport.js";
import { html, nothing, repeat } from "../vendor/lit.js";
import { count, t } from "../words.js";
import { siteOf } from "./fields.js";
import { marked } from "./marked.js";

const PAGE = 20;

/**
 * @param {string} watch
 * @param {import("../route.js").Params} params
 */
export async function setAside(watch, params) {
  const limit = Number(params.limit ?? PAGE);
  const { groups, unlisted, places } = await call("set_aside", { watch, limit });
  const more = href("watches", { watch, tab: "aside", limit: limit * 5 });
  const group = (/** @type {T.SetAsideGroup} */ it, /** @type {number} */ at) =>
    html`<details class="run aside" ?open=${at === 0}>
      <summary>${it.reason} <span class="tag">${it.count}</span></summary>
      ${repeat(it.differences, (it) => it.id, difference)}
      <p ?hidden=${it.differences.length < limit || it.count === limit}><a href=${more}>${t`Show more`}</a></p>
    </details>`;
  return html`<p class="muted">
      ${groups.length ? t`In the last 35 days, Tidings saw these differences and judged them not to be news.` : t`Nothing was set aside in the last 35 days.`}
    </p>
    ${repeat(groups, (it) => it.reason, group)}
    <p class="muted" ?hidden=${!unlisted}>${t`Some runs had too many to keep, so Tidings only counted ${count(unlisted, "difference")}.`}</p>
    <h2 ?hidden=${places.length === 0}>${t`Your places`}</h2>
    ${places.map(chosen)}`;
}

/** @param {T.SetAside} difference */
function difference({ id, item, context, was, now, at, place }) {
  const matters = act(async () => {
    const { name } = await call("place_matters", { id });
    return t`From now on, changes in “${name}” are told.`;
  });
  return html`<div class="difference">
    <div>
      <div class="place">
        <span class="context">${context}</span>
        <span class="item">${siteOf(item) ?? item}</span>
        <time title=${exact(at)}>${relative(at)}</time>
      </div>
      <dl class="versions">
        ${was ? html`<dt>${now ? t`Was` : t`Gone`}</dt><dd class="was">${now ? marked(was, now) : was}</dd>` : nothing}
        ${now ? html`<dt>${was ? t`Now` : t`New`}</dt><dd class="now">${was ? marked(now, was) : now}</dd>` : nothing}
      </dl>
    </div>
    <button class="matters" ?hidden=${place === null} @click=${matters}>${t`This matters`}</button>
  </div>`;
}

/** @param {T.ChosenPlace} place */
function chosen({ id, name, source, matters }) {
  return html`<div class="difference chosen">
    <div>
      <span class="tag ${matters ? "accent" : ""}">${matters ? t`Matters` : t`Set aside`}</span>
      ${name} <span class="muted">${siteOf(source) ?? source}</span>
    </div>
    <button @click=${act(() => call("clear_place", { id }))}>${t`Take back`}</button>
  </div>`;
}
