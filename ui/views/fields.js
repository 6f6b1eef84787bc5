// Form controls. They are uncontrolled: a redraw sets a value only when the stored one has changed.

import { act } from "../act.js";
import { call } from "../transport.js";
import { html, nothing } from "../vendor/lit.js";
import { t } from "../words.js";

/**
 * @param {string} label
 * @param {unknown} control
 * @param {string} [hint]
 */
export function field(label, control, hint) {
  return html`<label class="field">
    <span>${label}</span>${control}${hint ? html`<small>${hint}</small>` : nothing}
  </label>`;
}

/**
 * @param {string} name
 * @param {string | null | undefined} value
 * @param {{type?: string, placeholder?: string, required?: boolean, label?: string}} [options]
 */
export function input(
  name,
  value,
  { type = "text", placeholder = "", required = false, label } = {},
) {
  return html`<input type=${type} name=${name} .value=${value ?? ""} placeholder=${placeholder}
    max=${type === "date" ? "9999-12-31" : nothing} ?required=${required} aria-label=${label ?? nothing} spellcheck="false" autocomplete="off" />`;
}

/**
 * @param {string} name
 * @param {string[] | undefined} lines
 * @param {string} placeholder
 */
export function area(name, lines, placeholder) {
  return html`<textarea name=${name} rows="2" .value=${lines?.join("\n") ?? ""} placeholder=${placeholder} spellcheck="false"></textarea>`;
}

/**
 * @param {string} name
 * @param {boolean} checked
 * @param {string} label
 */
export function checkbox(name, checked, label) {
  return html`<label class="choice"><input type="checkbox" name=${name} .checked=${checked} />${label}</label>`;
}

/**
 * @param {{
 *   options: Record<string, string> | Map<string, string>, value: string,
 *   name?: string, label?: string, onChange?: (value: string) => unknown,
 * }} select
 */
export function select({ options, value, name, label, onChange }) {
  // A change that is declined is taken back.
  const changed =
    onChange &&
    act(async (/** @type {HTMLSelectElement} */ it) => {
      if ((await onChange(it.value)) === false) it.value = value;
    });
  const option = (/** @type {[string, string]} */ [key, text]) =>
    html`<option value=${key} .selected=${key === value}>${text}</option>`;
  return html`<select name=${name ?? nothing} aria-label=${label ?? nothing} @change=${changed}>
    ${(options instanceof Map ? [...options] : Object.entries(options)).map(option)}
  </select>`;
}

/**
 * Searches on Enter, and when it is emptied.
 * @param {string} label
 * @param {string} value
 * @param {(words: string) => unknown} onSearch
 */
export function searchBox(label, value, onSearch) {
  /** @param {{key?: string, isComposing: boolean, currentTarget: HTMLInputElement}} event */
  const typed = ({ key, isComposing, currentTarget: box }) => {
    if (key ? key === "Enter" && !isComposing : box.value === "") onSearch(box.value.trim());
  };
  return html`<input type="search" name="search" data-key="/" aria-label=${label} placeholder=${label}
    .value=${value} spellcheck="false" autocomplete="off" @keydown=${typed} @input=${typed} />`;
}

/** The words in the search box, entered or not. Any other filter takes them along. */
export function searched() {
  return /** @type {HTMLInputElement} */ (document.querySelector("[name=search]")).value.trim();
}

/** The button that submits a form, with a word beside it while there is something to lose. */
export function saveButton() {
  return html`<button class="primary">${t`Save`}</button><span class="unsaved">${t`Not saved yet`}</span>`;
}

/**
 * A path to type or to pick.
 * @param {string} name
 * @param {{placeholder?: string, required?: boolean, value?: string}} options
 * @param {unknown} [more] Further buttons.
 */
export function folderInput(name, options, more) {
  const pick = act(async (button) => {
    const path = await call("pick_folder");
    const box = /** @type {HTMLInputElement} */ (button.previousElementSibling);
    if (!path) return;
    box.value = path;
    box.dispatchEvent(new Event("change", { bubbles: true }));
  });
  return html`<span class="joined">
    ${input(name, options.value, options)}<button type="button" class="pick" @click=${pick}>${t`Choose…`}</button>${more}
  </span>`;
}

/**
 * Reads a form's fields by name.
 * @param {HTMLFormElement} form
 */
export function reader(form) {
  const data = new FormData(form);
  const text = (/** @type {string} */ name) => String(data.get(name) ?? "").trim();
  // A list has a line for each member, since a phrase or a glob may have any other character in it.
  const lines = (/** @type {string} */ name) => text(name).split(/\r?\n/).filter(Boolean);
  return { text, lines, checked: (/** @type {string} */ name) => data.has(name) };
}

/**
 * A link to the source, which opens in the browser.
 * @param {string} url
 */
export function outward(url) {
  return html`<a class="item outward" href=${url} title=${url} @click=${act(() => call("open_link", { url }))}>${siteOf(url)} ↗</a>`;
}

/** @param {string} url */
export function siteOf(url) {
  return url.match(/:\/\/(?:[^/]*@)?(?:www\.)?([^/?#]+)/)?.[1];
}
