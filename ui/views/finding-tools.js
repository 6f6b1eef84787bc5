// What can be done with a finding: see it in its context, open its source, or silence its
// like or its place.

/** @import * as T from "../types" */

import { act } from "../act.js";
import { call } from "../transport.js";
import { html, nothing, render } from "../vendor/lit.js";
import { t } from "../words.js";
import { reader } from "./fields.js";

/**
 * @param {T.Cited} cited
 * @param {string} watch
 * @param {boolean} stands Whether the source made the claim when the brief was written.
 */
export function findingTools({ claim, item, link }, watch, stands) {
  const open = act(() =>
    link ? call("open_link", { url: link }) : call("open_note", { claim, item }),
  );
  const setAside = act(async () => {
    const { name } = await call("set_place_aside", { claim, item });
    return t`From now on, changes in “${name}” are set aside. The watch's “Set aside” tab can take that back.`;
  });
  return html`<div class="finding-tools">
    <button class="quiet context" aria-expanded="false" ?hidden=${!stands} @click=${disclosing(() => passage(claim, item))}>${t`In context`}</button>
    <button class="quiet open" ?hidden=${!(link || (stands && isNote(item)))} @click=${open}>${t`Open the source`}</button>
    <button class="quiet mute" aria-expanded="false" @click=${disclosing(() => muting(claim, watch))}>${t`Not important`}</button>
    <button class="quiet set-aside" @click=${setAside}>${t`Set this place aside`}</button>
    <div class="disclosed"></div>
  </div>`;
}

/** @param {string} item */
const isNote = (item) => /\.\w+$/.test(item);

/**
 * Shows `content` below the button, or hides it again.
 * @param {() => Promise<unknown>} content
 */
function disclosing(content) {
  return act(async (button) => {
    const tools = /** @type {HTMLElement} */ (button.parentElement);
    const opens = button.getAttribute("aria-expanded") === "false";
    render(opens ? await content() : nothing, /** @type {HTMLElement} */ (tools.lastElementChild));
    for (const it of tools.querySelectorAll("[aria-expanded]")) {
      it.setAttribute("aria-expanded", String(opens && it === button));
    }
  });
}

/**
 * @param {number} claim
 * @param {string} item
 */
async function passage(claim, item) {
  const found = await call("passage", { claim, item });
  if (!found) return html`<p class="muted">${t`The source no longer says this.`}</p>`;
  return html`<blockquote class="passage">${found.before}<mark>${found.quote}</mark>${found.after}</blockquote>`;
}

/**
 * @param {number} claim
 * @param {string} watch
 */
async function muting(claim, watch) {
  const keywords = await call("mute_keywords", { claim });
  const mute = act(async (/** @type {HTMLFormElement} */ form) => {
    const keyword = reader(form).text("keyword");
    await call("mute", { watch, keyword });
    form.closest(".finding-tools")?.querySelector(".mute")?.dispatchEvent(new Event("click"));
    return t`Muted “${keyword}”. The watch's settings can undo that.`;
  });
  const offer = (/** @type {string} */ keyword) => {
    const choose = (/** @type {{currentTarget: {form: HTMLFormElement}}} */ event) => {
      event.currentTarget.form.keyword.value = keyword;
    };
    return html`<button type="button" class="tag" @click=${choose}>${keyword}</button>`;
  };
  return html`<form @submit=${mute}>
    <label class="field">
      <span>${t`From now on, mute findings that mention`}</span>
      <span class="joined"><input name="keyword" required value=${keywords[0] ?? ""} /><button class="primary">${t`Mute`}</button></span>
    </label>
    <div class="buttons">${keywords.length > 1 ? keywords.map(offer) : nothing}</div>
  </form>`;
}
