// An action's draft: exactly what would go where, and the decision on it.

/** @import * as T from "../types" */

import { act } from "../act.js";
import { call } from "../transport.js";
import { html, nothing } from "../vendor/lit.js";
import { field, input, outward, reader } from "./fields.js";

/** @type {Record<T.DraftState, [heading: string, lead: string]>} */
const STATES = {
  waiting: ["Send this?", "Approving sends exactly this to"],
  released: ["Sending", "This is on its way to"],
  sending: ["Sending", "This is on its way to"],
  failed: ["It was not sent", "Trying again sends exactly this to"],
  unknown: ["Outcome unknown", "Look whether this has arrived at"],
  done: ["Sent", "This went to"],
  rejected: ["Rejected", "Nothing more goes to"],
  cancelled: ["Cancelled", "The action was stepped down or removed, so nothing goes to"],
  undone: ["Undone", "This went to, and was taken back from,"],
};

/**
 * @param {number} id
 * @param {Partial<T.Approval>} [approval]
 */
async function approve(id, approval) {
  return (await call("approve", { id, approval })).message;
}

/** @param {number} id */
export function decisionButtons(id) {
  return html`<div class="buttons">
    <button class="primary approve" @click=${act(() => approve(id))}>Approve</button>
    <button class="reject" @click=${act(() => call("reject", { id }))}>Reject</button>
  </div>`;
}

/**
 * @param {T.Entry} entry
 * @param {T.Draft} it
 */
export function draft({ id, state: decided }, it) {
  const { state, destination, target, payload, wire, error, stale, receipt, can_be_undone } = it;
  const [heading, lead] = STATES[state];
  const pending = decided === "pending";
  return html`<h1>${heading}</h1>
    <p>${lead} <code>${destination}</code> ${receipt?.link && outward(receipt.link)}</p>
    <p class="muted" ?hidden=${!pending || can_be_undone}>It cannot be undone.</p>
    <p class="notice" ?hidden=${!error}>${error}</p>
    ${pending ? [stale.map((claim) => html`<p class="notice">Stale: “${claim}” no longer holds.</p>`), decision(id, it)] : nothing}
    <div class="buttons" ?hidden=${state !== "done" || !can_be_undone}>
      <button id="undo" @click=${act(async () => (await call("undo", { id })).message)}>Undo</button>
    </div>
    <pre>${target.kind === "folder" ? "" : html`<b>${payload.name}</b>${"\n\n"}`}${payload.content}</pre>
    <details ?hidden=${target.kind === "folder"}><summary>As it is posted</summary><pre>${wire}</pre></details>`;
}

/**
 * Where approving needs a second thought, the button says what it overrides.
 * @param {number} id
 * @param {T.Draft} draft
 */
function decision(id, { state, stale, target, payload }) {
  const knowing = { even_if_stale: stale.length > 0, resend: state === "unknown" };
  const risky = knowing.resend
    ? "Send it again"
    : knowing.even_if_stale && "Approve although it is stale";
  const edited = act((/** @type {HTMLFormElement} */ form) => {
    const { text } = reader(form);
    return approve(id, { ...knowing, name: text("title"), content: `${text("content")}\n` });
  });
  const rejected = act((/** @type {HTMLFormElement} */ form) =>
    call("reject", { id, note: reader(form).text("note") }),
  );
  return html`<div class="buttons">
      <button class="approve ${risky ? "danger" : "primary"}" @click=${act(() => approve(id, knowing))}>
        ${risky || (state === "failed" ? "Try again" : "Approve")}
      </button>
      <button class="reject" @click=${act(() => call("reject", { id }))}>${knowing.resend ? "Leave it" : "Reject"}</button>
    </div>
    <details>
      <summary>Edit first</summary>
      <form id="edit-draft" @submit=${edited}>
        <div ?hidden=${target.kind === "folder"}>${field("Title", input("title", payload.name))}</div>
        ${field("Text", html`<textarea name="content" rows="12" .value=${payload.content}></textarea>`)}
        <div class="buttons"><button class="primary">${risky || "Approve"} as edited</button></div>
      </form>
    </details>
    <details>
      <summary>Reject with a note</summary>
      <form id="reject-draft" class="joined" @submit=${rejected}>
        <input name="note" aria-label="Note" placeholder="For the audit record" /><button>Reject</button>
      </form>
    </details>`;
}
