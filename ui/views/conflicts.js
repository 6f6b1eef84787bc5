// Claims that disagree: a watch's list of them, and the buttons that settle one.

/** @import * as T from "../types" */

import { act } from "../act.js";
import { exact } from "../format.js";
import { call } from "../transport.js";
import { html, repeat } from "../vendor/lit.js";
import { t } from "../words.js";
import { place, version } from "./quotes.js";

/** @param {string} watch */
export async function conflicts(watch) {
  const open = await call("conflicts", { watch });
  return html`<p class="muted lead-in">
      ${open.length ? t`These claims disagree, and Tidings cannot tell which is right. It remembers your answer.` : t`No claims of this watch are known to disagree.`}
    </p>
    ${repeat(open, (it) => it.id, conflict)}`;
}

/** @param {T.Conflict} conflict */
function conflict({ id, claims: [older, newer] }) {
  const side = (/** @type {T.WatchClaim} */ it, /** @type {T.WatchClaim} */ other) =>
    html`${version(it, other)}${place(it, it.watch, html`<time>${t`since ${exact(it.since)}`}</time>`)}`;
  return html`<div class="finding conflict">
    <dl class="versions disputed">
      <dt>${t`Older`}</dt>
      <dd>${side(older, newer)}</dd>
      <dt>${t`Newer`}</dt>
      <dd>${side(newer, older)}</dd>
    </dl>
    ${settling(id, older.claim, newer.claim)}
  </div>`;
}

/**
 * @param {number} id The conflict's.
 * @param {number} older
 * @param {number} newer
 */
export function settling(id, older, newer) {
  const keeping = (/** @type {number} */ keep) =>
    act(async () => {
      await call("confirm_conflict", { id, keep });
      return t`The other claim is now corrected. Its history in the ledger can reverse that.`;
    });
  const dismiss = act(async () => {
    await call("dismiss_conflict", { id });
    return t`Both claims stand.`;
  });
  return html`<div class="buttons settling">
    <button class="keep-older" @click=${keeping(older)}>${t`The older is right`}</button>
    <button class="keep-newer" @click=${keeping(newer)}>${t`The newer is right`}</button>
    <button class="dismiss" @click=${dismiss}>${t`Both stand`}</button>
  </div>`;
}
