// The user's word on findings: the buttons that give it, and the list that takes it back.

/** @import * as T from "../types" */

import { act } from "../act.js";
import { exact, relative } from "../format.js";
import { call } from "../transport.js";
import { html } from "../vendor/lit.js";
import { t } from "../words.js";

/** @type {Record<T.Importance, string>} */
const MARKS = { important: t`Important`, unimportant: t`Not important` };

/** @type {Record<T.Importance, string>} */
const EFFECTS = {
  important: t`From now on, findings like this one are major in this watch.`,
  unimportant: t`From now on, findings like this one are minor in this watch. They stay in the digest.`,
};

/**
 * Pressing the one that is set takes the mark back.
 * @param {T.Finding} finding
 * @param {boolean} withdrawn
 */
export function markButtons({ claim, mark }, withdrawn) {
  const button = (/** @type {T.Importance} */ importance) => {
    const press = act(async () => {
      if (mark === importance) return takeBack(claim, withdrawn);
      await call("mark", { claim, withdrawn, importance });
      return EFFECTS[importance];
    });
    return html`<button class="quiet mark ${importance}" aria-pressed=${mark === importance} @click=${press}>${MARKS[importance]}</button>`;
  };
  return html`${button("important")} ${button("unimportant")}`;
}

/**
 * @param {number} claim
 * @param {boolean} withdrawn
 */
async function takeBack(claim, withdrawn) {
  await call("clear_mark", { claim, withdrawn });
  return t`The mark is taken back.`;
}

/** @param {string} watch */
export async function marks(watch) {
  const all = await call("marks", { watch });
  return html`<p class="muted">
      ${all.length ? t`Findings like these are major or minor as you marked them, whatever the intent says.` : t`Nothing is marked. “Important” and “Not important”, below a finding, teach this watch what should interrupt.`}
    </p>
    ${all.reverse().map(listed)}`;
}

/** @param {T.MarkView} mark */
function listed(mark) {
  const { claim, kind, importance, since } = mark;
  return html`<div class="difference marked">
    <div>
      <div class="place">
        <span class="tag ${importance === "important" ? "accent" : ""}">${MARKS[importance]}</span>
        <time title=${exact(since)}>${relative(since)}</time>
      </div>
      ${inShort(mark)}
    </div>
    <button @click=${act(() => takeBack(claim, kind === "withdrawn"))}>${t`Take back`}</button>
  </div>`;
}

/** @param {{kind: T.SectionKind, text: string, was: string | null}} finding */
export function inShort({ kind, text, was }) {
  return html`<p>
    ${kind === "withdrawn" ? html`<del>${text}</del>` : text}
    <span class="muted" ?hidden=${!was}>${t`Was: ${was}`}</span>
  </p>`;
}
