// The settings for research: who does it, where text goes for that, and what it may cost.

/** @import * as T from "../types" */

import { act } from "../act.js";
import { reworded } from "../remedies.js";
import { toast } from "../toast.js";
import { call } from "../transport.js";
import { html } from "../vendor/lit.js";
import { count, t } from "../words.js";
import { keyField } from "./api-key.js";
import { saveSettings } from "./consent.js";
import { field, input, saveButton, select } from "./fields.js";
import { modelOffer } from "./models.js";
import { spending } from "./spend.js";

/** @type {Record<T.AnalystKind, string>} */
export const ANALYSTS = {
  rules: t`Rules`,
  "on-device": t`On-device model`,
  llm: t`Language model`,
};

const DAYS_SHOWN = 30;

/**
 * Set while the connection is being tested.
 * @type {(() => void) | undefined}
 */
let cancelTest;

/** @param {string[]} hosts */
export function whereTextGoes(hosts) {
  if (hosts.length === 0) return t`Text stays on this machine.`;
  return t`Changed text, and the claims near it, is sent to ${hosts.join(t` and `)}.`;
}

/**
 * @param {Record<string, string>} values
 * @param {T.Status} status
 * @param {(form: HTMLFormElement) => Promise<unknown>} save
 * @param {T.Progress[]} progress
 */
export async function research(values, status, save, progress) {
  const [model, presets, spend] = await Promise.all([
    call("model"),
    call("presets"),
    call("spend", { days: DAYS_SHOWN }),
  ]);
  const onChange = (/** @type {string} */ value) => saveSettings([["analyst", value]]);
  const goes =
    model.sends_to.length === 0 && model.briefs_go_to.length > 0
      ? t`It sends no text anywhere.`
      : whereTextGoes(model.sends_to);
  const stays = model.remote_host && !model.sends_notes;
  const options = { auto: t`The best one that is set up`, ...ANALYSTS };
  const budget = Number(values["budget.daily-tokens"]);
  return html`<section id="analyst">
      <h2>${t`Analyst`}</h2>
      ${field(
        t`Who judges a change`,
        select({ name: "analyst", options, value: values.analyst ?? "", onChange }),
        t`In use: ${ANALYSTS[model.analyst]}. ${goes} A watch can choose its own.`,
      )}
      <p class="muted lead" ?hidden=${!stays}>${t`A watch with a folder sends nothing to ${model.remote_host} unless you choose the language model for it.`}</p>
      ${status.fallbacks.map((it) => html`<p class="notice" ?hidden=${cancelTest}>${reworded(it.cause)}</p>`)}
      ${modelOffer(model, progress)}
    </section>
    <form id="llm" data-kept="llm" @submit=${act(save)}>
      <h2>${t`Language model`}</h2>
      ${provider(values, presets)}
      <div class="pair three">
        ${field(t`Tokens a day`, input("budget.daily-tokens", values["budget.daily-tokens"]), t`${count(status.tokens_today, "token")} so far today.`)}
        ${field(t`Tokens a run`, input("budget.run-tokens", values["budget.run-tokens"]))}
        ${field(t`Recalibrate every`, input("research.recalibrate", values["research.recalibrate"]), t`Such as 30d, or off.`)}
        ${field(t`Wait for an answer`, input("llm.timeout", values["llm.timeout"]), t`Such as 90s, or auto.`)}
      </div>
      <div class="buttons">
        ${saveButton()}
        <button type="button" data-repeats @click=${testing(save)}>${t`Test connection`}</button>
        <button type="button" id="cancel-test" ?hidden=${!cancelTest} @click=${() => cancelTest?.()}>${t`Cancel the test`}</button>
      </div>
      ${spending(spend, DAYS_SHOWN, budget)}
    </form>`;
}

/** @param {(form: HTMLFormElement) => Promise<unknown>} save */
function testing(save) {
  return act(async (/** @type {HTMLButtonElement} */ button) => {
    if (!(await save(/** @type {HTMLFormElement} */ (button.form)))) return;
    /** @type {Promise<void>} */
    const cancelled = new Promise((resolve) => {
      cancelTest = resolve;
    });
    toast(t`Waiting for the model…`, { stays: true });
    dispatchEvent(new Event("acted"));
    const reached = await Promise.race([call("test_connection"), cancelled]).finally(() => {
      cancelTest = undefined;
    });
    if (!reached) return t`The test is cancelled.`;
    return t`${reached.model} answered in ${reached.seconds.toFixed(1)} seconds.`;
  });
}

/**
 * @param {Record<string, string>} values
 * @param {T.Preset[]} presets
 */
function provider(values, presets) {
  const options = {
    "": t`None`,
    ...Object.fromEntries(presets.map((it) => [it.provider, it.name])),
  };
  const chosen = values["llm.provider"] ?? "";
  /** What the address and the key are with a provider. The stored ones are the stored provider's. */
  const shownFor = (/** @type {string} */ provider) => {
    const preset = presets.find((it) => it.provider === provider);
    const own = provider === chosen ? values : {};
    const key = own["llm.api-key"] || (preset?.needs_key ? "" : t`Seldom needed`);
    return { address: own["llm.base-url"] ?? "", usual: preset?.base_url ?? "", key };
  };
  /** @param {Event & {target: HTMLSelectElement}} event */
  const onChange = ({ target: { name, value, form } }) => {
    if (name !== "llm.provider" || !form) return;
    const { address, usual, key } = shownFor(value);
    Object.assign(form["llm.base-url"], { value: address, placeholder: usual });
    form["llm.base-url"].dispatchEvent(new Event("chosen", { bubbles: true }));
    form["llm.api-key"].placeholder = key;
  };
  const { address, usual, key } = shownFor(chosen);
  return html`<div class="pair" @change=${onChange}>
    ${field(t`Provider`, select({ name: "llm.provider", options, value: chosen }))}
    ${field(t`Model`, input("llm.model", values["llm.model"], { placeholder: t`As the provider spells it` }))}
    ${field(t`Address`, input("llm.base-url", address, { placeholder: usual }))}
    ${keyField(t`API key`, "llm.api-key", values, { placeholder: key, hint: t`It is kept for this address alone.` })}
  </div>`;
}
