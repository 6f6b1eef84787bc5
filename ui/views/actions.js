// A watch's actions and how far each may go alone, forwarding, and the record of what was done.

/** @import * as T from "../types" */

import { act } from "../act.js";
import { exact } from "../format.js";
import { reworded } from "../remedies.js";
import { href } from "../route.js";
import { labelOf, TARGET_KINDS } from "../targets.js";
import { call } from "../transport.js";
import { html, keyed, nothing, render } from "../vendor/lit.js";
import { t } from "../words.js";
import { ask, more } from "./controls.js";
import { field, folderInput, input, reader, select } from "./fields.js";

/** @type {Record<T.Agency, string>} */
const AGENCIES = { notify: t`Notify`, propose: t`Propose`, act: t`Act` };

const LEVELS = { "major,minor": t`Every brief`, major: t`Major briefs`, minor: t`Minor briefs` };

/** @type {Record<T.AuditEvent, string>} */
const EVENTS = {
  set: t`Set up`,
  removed: t`Removed`,
  tested: t`Tested`,
  drafted: t`Drafted`,
  edited: t`Edited`,
  approved: t`Approved`,
  rejected: t`Rejected`,
  cancelled: t`Cancelled`,
  sending: t`Sending`,
  sent: t`Sent`,
  failed: t`Failed`,
  unknown: t`Outcome unknown`,
  undone: t`Undone`,
};

const RECORDS_SHOWN = 50;

/**
 * @param {T.WatchStatus} status
 * @param {import("../route.js").Params} params
 */
export async function actions({ name: watch, actions }, params) {
  const add = act(async (/** @type {HTMLFormElement} */ form) => {
    /** @type {Partial<T.NewAction>} */
    const action = { ...targetOf(form), agency: "propose", keeps_permission: true };
    return added(form, await call("add_action", { watch, action }), actions);
  });
  const target = folderInput("target", {
    required: true,
    placeholder: t`A folder, a webhook, smtps://… or https://github.com/owner/repo`,
  });
  return html`${actions.map((it) => keyed(it.id, card(it, ladder(it))))}
    <form id="new-action" data-kept="action ${watch}" @submit=${add}>
      ${field(actions.length > 0 ? t`Also send briefs to` : t`Send briefs to`, target, t`Each brief is proposed, and sent only when you approve.`)}
      ${targetOptions(TARGET_KINDS)}
      <div class="buttons"><button>${t`Add action`}</button></div>
    </form>
    ${await audit(watch, params)}`;
}

/**
 * @param {HTMLFormElement} form
 * @param {T.Action} action
 * @param {T.Action[]} before
 */
function added(form, { id }, before) {
  const hasToken = targetOf(form).token;
  form.reset();
  if (before.every((it) => it.id !== id)) return undefined;
  return hasToken
    ? t`That target was there already. It has the new token, and keeps its other settings.`
    : t`That target is there already, and keeps its settings.`;
}

/** @param {T.Action[]} forwards */
export function forwarding(forwards) {
  const add = act(async (/** @type {HTMLFormElement} */ form) => {
    return added(form, await call("add_forward", { to: targetOf(form) }), forwards);
  });
  const hooks = TARGET_KINDS.filter(({ form }) => form === "message" || form === "data");
  return html`<section id="forwarding">
    <h2>${t`Forwarding`}</h2>
    ${forwards.map((it) => keyed(it.id, card(it, nothing)))}
    <form data-kept="forward" @submit=${add}>
      ${field(t`Copy notices, alerts and digests to`, input("target", "", { required: true, placeholder: "https://ntfy.sh/your-topic" }), t`Their text leaves this machine.`)}
      ${targetOptions(hooks)}
      <div class="buttons"><button>${t`Forward`}</button></div>
    </form>
  </section>`;
}

/** @param {T.AboutTarget[]} kinds */
function targetOptions(kinds) {
  const labels = Object.fromEntries(kinds.map((it) => [it.name, it.label]));
  return html`<p class="muted">${t`For mail: smtps://you@example.com@smtp.example.com, with an app password as the token.`}</p>
  <div class="pair">
    ${field(t`Kind`, select({ name: "kind", options: { "": t`Recognise it`, ...labels }, value: "" }))}
    ${field(t`Token`, input("token", "", { type: "password", placeholder: t`If the service needs one` }))}
  </div>`;
}

/** @param {HTMLFormElement} form */
function targetOf(form) {
  const { text } = reader(form);
  return {
    target: text("target"),
    kind: text("kind") || null,
    token: text("token") || null,
  };
}

/**
 * @param {T.Action} action
 * @param {unknown} permission
 */
function card({ id, target, error }, permission) {
  const trying = (/** @type {boolean} */ dryRun) =>
    act(async (button) => {
      const { destination, wire, sent } = await call("try_action", { id, dryRun });
      const box = /** @type {HTMLElement} */ (button.closest(".action")?.querySelector(".trial"));
      render(sent ? nothing : html`<pre>${wire}</pre>`, box);
      return sent && t`Sent a test to ${destination}.`;
    });
  const remove = act(async () => {
    const consequence = t`What waits to go there is cancelled, and its address and token are forgotten.`;
    const question = t`Remove “${target.location}”?`;
    if (await ask({ question, consequence, yes: t`Remove` })) await call("remove_action", { id });
  });
  return html`<div class="finding action">
    <p><span class="tag">${labelOf(target)}</span> <code>${target.location}</code></p>
    <p class="notice" ?hidden=${!error}>${reworded(error)}</p>
    ${permission}
    <div class="buttons">
      <button class="quiet" @click=${trying(true)}>${t`Dry run`}</button>
      <button class="quiet" @click=${trying(false)}>${t`Send a test`}</button>
      <button class="quiet" @click=${remove}>${t`Remove`}</button>
    </div>
    <div class="trial"></div>
  </div>`;
}

/** @param {T.Action} action */
function ladder({ id, agency, levels, waive_approval, can_be_undone }) {
  const set = (/** @type {Partial<T.Permission>} */ change) =>
    call("set_permission", { id, permission: { agency, levels, waive_approval, ...change } });
  const rung = (/** @type {[string, string]} */ [key, label]) =>
    html`<button aria-pressed=${key === agency} @click=${act(() => set({ agency: /** @type {T.Agency} */ (key) }))}>${label}</button>`;
  const onChange = (/** @type {string} */ value) =>
    set({ levels: /** @type {T.Level[]} */ (value.split(",")) });
  const said = {
    notify: t`Nothing is sent.`,
    propose: t`You see each draft, and decide.`,
    act: can_be_undone
      ? t`It is done at once, and you can undo it.`
      : t`A message cannot be undone.`,
  };
  return html`<div class="buttons">
      <span class="rungs" role="group" aria-label=${t`Agency`}>${Object.entries(AGENCIES).map(rung)}</span>
      ${select({ label: t`Triggered by`, options: LEVELS, value: levels.toSorted().join(), onChange })}
    </div>
    <p class="muted">${said[agency]}</p>
    <label class="choice" ?hidden=${agency !== "act" || can_be_undone}>
      <input type="checkbox" name="waive" .checked=${waive_approval} @change=${act(() => set({ waive_approval: !waive_approval }))} />
      ${t`Send it without asking me first`}
    </label>`;
}

/** @param {T.AuditRecord} record */
function headingOf({ event, agency, agency_before: before, failed }) {
  if (event === "tested" && failed) return t`Test failed`;
  if (!agency || !before) return EVENTS[event];
  const rungs = Object.keys(AGENCIES);
  const step = rungs.indexOf(agency) - rungs.indexOf(before);
  if (step === 0) return t`Changed`;
  return step > 0 ? t`Stepped up` : t`Stepped down`;
}

/**
 * @param {string} watch
 * @param {import("../route.js").Params} params
 */
async function audit(watch, params) {
  const limit = Number(params.records ?? RECORDS_SHOWN);
  const records = await call("audit", { watch, limit });
  const record = (/** @type {T.AuditRecord} */ it) =>
    html`<details class="run">
      <summary><time>${exact(it.at)}</time><span class=${it.failed ? "tag warn" : ""}>${headingOf(it)}</span> <span class="muted">${it.by === "user" ? t`by you` : t`by policy`}${it.agency && ` · ${AGENCIES[it.agency]}`}</span></summary>
      <p><code>${it.target}</code> ${it.event === "tested" && !it.failed ? EVENTS.sent : it.result}</p>
      ${it.payload ? html`<pre>${it.payload}</pre>` : nothing}
      ${it.hash ? html`<p class="item">SHA-256 ${it.hash}</p>` : nothing}
    </details>`;
  return html`<section id="audit" ?hidden=${records.length === 0}>
    <h2>${t`Audit record`}</h2>
    ${records.toReversed().map(record)}
    ${more(records, limit, href("watches", { ...params, records: limit + RECORDS_SHOWN }))}
  </section>`;
}
