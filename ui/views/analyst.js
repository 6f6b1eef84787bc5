// The settings for research: who does it, where text goes for that, and what it may cost.

/** @import * as T from "../types" */

import { act } from "../act.js";
import { count } from "../format.js";
import { call } from "../transport.js";
import { html } from "../vendor/lit.js";
import { field, input, select } from "./fields.js";
import { spending } from "./spend.js";

/** @type {Record<T.Analyst, string>} */
export const ANALYSTS = { rules: "Rules", "on-device": "On-device model", llm: "Language model" };

const DAYS_SHOWN = 30;

/** @param {string[]} hosts */
export function whereTextGoes(hosts) {
  if (hosts.length === 0) return "Text stays on this machine.";
  return `Changed text, and the claims near it, is sent to ${hosts.join(" and ")}.`;
}

/**
 * @param {Record<string, string>} values
 * @param {T.Status} status
 * @param {(form: HTMLFormElement) => Promise<unknown>} save
 */
export async function research(values, status, save) {
  const [model, presets, spend] = await Promise.all([
    call("model"),
    call("presets"),
    call("spend", { days: DAYS_SHOWN }),
  ]);
  const onChange = (/** @type {string} */ value) => call("set_setting", { key: "analyst", value });
  const options = { auto: "The best one that is set up", ...ANALYSTS };
  const budget = Number(values["budget.daily-tokens"]);
  return html`<section id="analyst">
      <h2>Analyst</h2>
      ${field(
        "Who judges a change",
        select({ name: "analyst", options, value: values.analyst ?? "", onChange }),
        `In use: ${ANALYSTS[model.analyst]}. ${whereTextGoes(model.sends_to)} A watch can choose its own.`,
      )}
      ${status.fallbacks.map((it) => html`<p class="notice">${it.cause}</p>`)}
      ${onDevice(model)}
    </section>
    <form id="llm" @submit=${act(save)}>
      <h2>Language model</h2>
      ${provider(values, presets)}
      <div class="pair three">
        ${field("Tokens a day", input("budget.daily-tokens", values["budget.daily-tokens"]), `${count(status.tokens_today, "token")} so far today.`)}
        ${field("Tokens a run", input("budget.run-tokens", values["budget.run-tokens"]))}
        ${field("Recalibrate every", input("research.recalibrate", values["research.recalibrate"]), "Such as 30d, or off.")}
      </div>
      <div class="buttons">
        <button class="primary">Save</button>
        <button type="button" @click=${testing(save)}>Test connection</button>
      </div>
      ${spending(spend, DAYS_SHOWN, budget)}
    </form>`;
}

/** @param {(form: HTMLFormElement) => Promise<unknown>} save */
function testing(save) {
  return act(async (/** @type {HTMLButtonElement} */ button) => {
    await save(/** @type {HTMLFormElement} */ (button.form));
    const { model, seconds } = await call("test_connection");
    return `${model} answered in ${seconds.toFixed(1)} seconds.`;
  });
}

/**
 * @param {Record<string, string>} values
 * @param {T.Preset[]} presets
 */
function provider(values, presets) {
  const options = {
    "": "None",
    ...Object.fromEntries(presets.map((it) => [it.provider, it.name])),
  };
  const chosen = values["llm.provider"] ?? "";
  const preset = presets.find((it) => it.provider === chosen);
  const onChange = async (/** @type {string} */ value) => {
    await call("set_setting", { key: "llm.provider", value });
    await call("set_setting", { key: "llm.base-url", value: "" });
  };
  const key = values["llm.api-key"] || (preset?.needs_key ? "" : "Seldom needed");
  return html`<div class="pair">
    ${field("Provider", select({ name: "provider", options, value: chosen, onChange }))}
    ${field("Model", input("llm.model", values["llm.model"], { placeholder: "As the provider spells it" }))}
    ${field("Address", input("llm.base-url", values["llm.base-url"], { placeholder: preset?.base_url }))}
    ${field("API key", input("llm.api-key", "", { type: "password", placeholder: key }))}
  </div>`;
}

/** @param {T.ModelStatus} model */
function onDevice({ path, bytes }) {
  const install = async (/** @type {string | undefined} */ from) => {
    await call("install_model", { from });
    return "The on-device analyst is ready.";
  };
  const fromFolder = act(async () => {
    const folder = await call("pick_folder");
    return folder && install(folder);
  });
  return html`<div ?hidden=${path !== null}>
    <p class="muted lead">
      The on-device model tells a rewording from a reversal better than rules can, in English and
      Chinese. It is one download of ${Math.round(bytes / 1e6)} MB from huggingface.co.
    </p>
    <div class="buttons">
      <button @click=${act(() => install(undefined))}>Install the model</button>
      <button @click=${fromFolder}>Install from a folder…</button>
    </div>
  </div>`;
}
