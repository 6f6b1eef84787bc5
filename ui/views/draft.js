// An action's draft: exactly what would go where, and the decision on it.

/** @import * as T from "../types" */

import { act } from "../act.js";
import { call } from "../transport.js";
import { html, nothing } from "../vendor/lit.js";

/** @type {Record<T.DraftState, [heading: string, lead: string]>} */
const STATES = {
  waiting: ["Publish this brief?", "Approving writes exactly this text to"],
  released: ["Publishing", "This text is on its way to"],
  done: ["Published", "This text was written to"],
  rejected: ["Rejected", "Nothing was written to"],
  undone: ["Undone", "This text was written to, and removed again from,"],
};

/** @param {number} id */
export function decisionButtons(id) {
  const approve = act(async () => `Wrote ${(await call("approve", { id })).destination}`);
  return html`<div class="buttons">
    <button class="primary approve" @click=${approve}>Approve</button>
    <button class="reject" @click=${act(() => call("reject", { id }))}>Reject</button>
  </div>`;
}

/**
 * @param {T.Entry} entry
 * @param {T.Draft} draft
 */
export function draft({ id }, { state, destination, payload, error }) {
  const [heading, lead] = STATES[state];
  return html`<h1>${heading}</h1>
    <p>${lead} <code>${destination}</code></p>
    <p class="notice" ?hidden=${!error}>The last attempt failed. ${error}</p>
    ${state === "waiting" ? decisionButtons(id) : nothing}
    <div class="buttons" ?hidden=${state !== "done"}>
      <button id="undo" @click=${act(() => call("undo", { id }))}>Undo</button>
    </div>
    <pre>${payload.content}</pre>`;
}
