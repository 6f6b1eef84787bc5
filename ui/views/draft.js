// An action's draft: exactly what would go where, and the decision on it.

/** @import * as T from "../types" */

import { act } from "../act.js";
import { reworded } from "../remedies.js";
import { current, go } from "../route.js";
import { isFile } from "../targets.js";
import { call } from "../transport.js";
import { forget, isUnsaved } from "../unsaved.js";
import { html, nothing } from "../vendor/lit.js";
import { t } from "../words.js";
import { ask } from "./controls.js";
import { field, input, outward, reader } from "./fields.js";

/** @type {Record<T.DraftState, [heading: string, lead: string]>} */
const STATES = {
  waiting: [t`Send this?`, t`Approving sends exactly this to`],
  released: [t`Sending`, t`This is on its way to`],
  sending: [t`Sending`, t`This is on its way to`],
  failed: [t`It was not sent`, t`Trying again sends exactly this to`],
  unknown: [t`Outcome unknown`, t`Look whether this has arrived at`],
  done: [t`Sent`, t`This went to`],
  rejected: [t`Rejected`, t`Nothing more goes to`],
  cancelled: [t`Cancelled`, t`The action was set to notify or was removed, so nothing goes to`],
  undone: [t`Undone`, t`This went to, and was taken back from,`],
};

/**
 * @param {number} id
 * @param {Partial<T.Approval>} [approval]
 */
async function approve(id, approval) {
  return (await call("approve", { id, approval })).message;
}

/** @param {number} id */
function rejecting(id) {
  return act(async () => {
    const consequence = t`It cannot be approved afterwards.`;
    const isSure = await ask({ question: t`Reject this?`, consequence, yes: t`Reject` });
    return isSure && call("reject", { id });
  });
}

/** @param {number} id Whether that entry's draft has an edit that has not been sent. */
export const isEdited = (id) => isUnsaved(`draft ${id}`);

/** @param {number} id */
export function decisionButtons(id) {
  return html`<div class="buttons">
    <button class="primary approve" @click=${act(() => approve(id))}>${t`Approve`}</button>
    <button class="reject" @click=${rejecting(id)}>${t`Reject`}</button>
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
    <p class="muted" ?hidden=${!pending || can_be_undone}>${t`It cannot be undone.`}</p>
    <p class="notice" ?hidden=${!error}>${reworded(error)}</p>
    ${pending ? [stale.map((claim) => html`<p class="notice">${t`Stale: what it says of “${claim}” no longer holds.`}</p>`), decision(id, it)] : nothing}
    <div class="buttons" ?hidden=${state !== "done" || !can_be_undone}>
      <button id="undo" @click=${act(async () => (await call("undo", { id })).message)}>${t`Undo`}</button>
    </div>
    <pre class="payload">${isFile(target) ? "" : html`<b>${payload.name}</b>${"\n\n"}`}${it.preview}</pre>
    <details><summary>${isFile(target) ? t`As it is written` : t`As it is posted`}</summary><pre>${wire}</pre></details>`;
}

/**
 * Where approving needs a second thought, the button says what it overrides.
 * @param {number} id
 * @param {T.Draft} draft
 */
function decision(id, { state, stale, target, payload }) {
  const knowing = { even_if_stale: stale.length > 0, resend: state === "unknown" };
  const risky = knowing.resend
    ? t`Send it again`
    : knowing.even_if_stale && t`Approve although it is stale`;
  const edited = act((/** @type {HTMLFormElement} */ form) => {
    const { text } = reader(form);
    const changes = { name: text("title"), content: `${text("content")}\n` };
    // The edit is stored with the approval, also where the sending then fails.
    return approve(id, { ...knowing, ...changes }).catch((/** @type {T.Failure} */ failure) => {
      if (failure.code === "action") forget(form);
      throw failure;
    });
  });
  const { params } = current();
  // An edit that was approved changes the key, and so closes the form.
  const editing = params.edit === payload.key || isEdited(id);
  const toggle = act(async () => {
    const form = /** @type {HTMLFormElement} */ (document.getElementById("edit-draft"));
    const consequence = t`The draft goes back to how it was.`;
    if (isEdited(id)) {
      if (!(await ask({ question: t`Discard your edit?`, consequence, yes: t`Discard` }))) return;
      forget(form);
      Object.assign(form.elements.namedItem("title") ?? {}, { value: payload.name });
      form.content.value = payload.content;
    }
    go("inbox", { ...params, edit: editing ? null : payload.key });
  });
  const rejected = act((/** @type {HTMLFormElement} */ form) =>
    call("reject", { id, note: reader(form).text("note") }),
  );
  return html`<div class="buttons">
      <button class="approve ${risky ? "danger" : "primary"}" ?hidden=${editing} @click=${act(() => approve(id, knowing))}>
        ${risky || (state === "failed" ? t`Try again` : t`Approve`)}
      </button>
      <button id="edit" aria-expanded=${editing} @click=${toggle}>${t`Edit`}</button>
      <button class="reject" @click=${rejecting(id)}>${knowing.resend ? t`Leave it` : t`Reject`}</button>
    </div>
    <div ?hidden=${!editing}>
      <form id="edit-draft" data-kept="draft ${id}" @submit=${edited}>
        <div ?hidden=${isFile(target)}>${field(t`Title`, input("title", payload.name))}</div>
        ${field(t`Text`, html`<textarea name="content" rows="12" .value=${payload.content}></textarea>`)}
        <div class="buttons"><button class="primary">${risky || t`Approve as edited`}</button></div>
      </form>
    </div>
    <details>
      <summary>${t`Reject with a note`}</summary>
      <form id="reject-draft" data-kept="note ${id}" class="joined" @submit=${rejected}>
        <input name="note" aria-label=${t`Note`} placeholder=${t`For the audit record`} /><button>${t`Reject`}</button>
      </form>
    </details>`;
}
