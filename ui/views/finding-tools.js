// What can be done with a finding: see it in its context, open its source, say how much its
// like matters, or set its place aside.

/** @import * as T from "../types" */

import { act } from "../act.js";
import { call } from "../transport.js";
import { html, nothing, render } from "../vendor/lit.js";
import { t } from "../words.js";
import { markButtons } from "./marks.js";

/**
 * @param {T.Finding} finding
 * @param {boolean} stands Whether the source made the claim when the brief was written.
 */
export function findingTools(finding, stands) {
  const { claim, item, link } = finding;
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
    ${markButtons(finding, !stands)}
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
