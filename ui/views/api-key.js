// A key's field. The key is never shown, so a blank field leaves it as it is and a button removes it.

import { act } from "../act.js";
import { call } from "../transport.js";
import { html } from "../vendor/lit.js";
import { t } from "../words.js";
import { ask } from "./controls.js";
import { field, input } from "./fields.js";

/**
 * @param {string} label
 * @param {string} setting
 * @param {Record<string, string>} values
 * @param {{placeholder?: string, hint?: string}} [options]
 */
export function keyField(label, setting, values, { placeholder = values[setting], hint } = {}) {
  const remove = act(async () => {
    const consequence = t`To use it again, you will have to enter it anew.`;
    if (!(await ask({ question: t`Remove the key?`, consequence, yes: t`Remove` }))) return;
    await call("set_settings", { changes: [[setting, ""]] });
    return t`The key is removed.`;
  });
  const control = html`<span class="joined">
    ${input(setting, "", { type: "password", placeholder })}
    <button type="button" class="remove-key" ?hidden=${!values[setting]} @click=${remove}>${t`Remove`}</button>
  </span>`;
  return field(label, control, hint);
}
