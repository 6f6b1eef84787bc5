// The example: a bar that tells its story, above the real views.

/** @import * as T from "../types" */

import { act } from "../act.js";
import { go } from "../route.js";
import { call } from "../transport.js";
import { html } from "../vendor/lit.js";
import { t } from "../words.js";

/** Begins the example, or plays its next day, and shows what that left. */
export function playing() {
  return act(async () => go("inbox", { example: 1, entry: (await call("play_example")).entry }));
}

/** @param {T.Scene} scene */
export function exampleBar({ day, days, caption }) {
  const remove = act(async () => {
    await call("remove_example");
    go("inbox", { example: null });
    return t`The example is gone, with all that it made.`;
  });
  return html`<aside class="example" aria-label=${t`Example`}>
    <p aria-live="polite"><b>${t`Day ${day} of ${days}`}</b> ${caption}</p>
    <button class="primary" id="next-day" data-repeats ?hidden=${day === days} @click=${playing()}>${t`Next day`}</button>
    <button id="remove-example" @click=${remove}>${t`Remove the example`}</button>
  </aside>`;
}
