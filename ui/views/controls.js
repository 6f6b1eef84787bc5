// Buttons, menus, tabs and dialogs that several views share.

import { html, nothing, render } from "../vendor/lit.js";
import { t } from "../words.js";
import { symbol } from "./symbols.js";

/** @typedef {{icon: import("./symbols.js").Symbol, label: string, key?: string, id?: string}} Face */

/** @param {Face} face */
const hint = ({ label, key }) => (key ? `${label} (${key})` : label);

/**
 * A button whose label gives way to its symbol where there is no room.
 * @param {Face} face
 * @param {(event: Event) => unknown} onClick
 */
export function tool(face, onClick) {
  return html`<button class="tool" id=${face.id ?? nothing} data-key=${face.key ?? nothing}
    title=${hint(face)} aria-label=${face.label} @click=${onClick}>
    ${symbol(face.icon)}<span>${face.label}</span>
  </button>`;
}

/**
 * @param {Face} face
 * @param {[label: string, onClick: (event: Event) => unknown][]} choices
 */
export function menu(face, choices) {
  return html`<details class="menu">
    <summary class="tool" id=${face.id ?? nothing} data-key=${face.key ?? nothing} title=${hint(face)} aria-label=${face.label}>
      ${symbol(face.icon)}<span>${face.label}</span>
    </summary>
    <div>${choices.map(([label, onClick]) => html`<button @click=${onClick}>${label}</button>`)}</div>
  </details>`;
}

/**
 * @param {string} name For a screen reader.
 * @param {Record<string, string>} labels
 * @param {string} shown
 * @param {(key: string) => string} link
 */
export function tabs(name, labels, shown, link) {
  const tab = (/** @type {[string, string]} */ [key, label]) =>
    html`<a href=${link(key)} aria-current=${key === shown ? "page" : nothing}>${label}</a>`;
  return html`<nav class="tabs" aria-label=${name}>${Object.entries(labels).map(tab)}</nav>`;
}

/** @param {string} id A dialog's. */
export function opening(id) {
  return () => /** @type {HTMLDialogElement} */ (document.getElementById(id)).showModal();
}

/**
 * A button that asks first.
 * @param {{id: string, label: string, question: string, consequence: string, yes: string}} words
 * @param {(event: Event) => unknown} onYes
 */
export function confirmed({ id, label, question, consequence, yes }, onYes) {
  const agreed = (/** @type {Event} */ event) => {
    /** @type {HTMLDialogElement} */ (document.getElementById(id)).close();
    onYes(event);
  };
  return html`<button type="button" class="danger" @click=${opening(id)}>${label}</button>
    <dialog id=${id} aria-label=${question}>
      <h1>${question}</h1>
      <p>${consequence}</p>
      <form method="dialog" class="buttons">
        <button class="end">${t`Cancel`}</button>
        <button type="button" class="danger" @click=${agreed}>${yes}</button>
      </form>
    </dialog>`;
}

/**
 * The link at the end of a list that has been cut at `limit`.
 * @param {unknown[]} shown
 * @param {number} limit
 * @param {string} link
 */
export function more(shown, limit, link) {
  return html`<p ?hidden=${shown.length < limit}><a href=${link}>${t`Show more`}</a></p>`;
}

/**
 * Asks in the middle of an action, and resolves to the answer.
 * @param {{question: string, consequence: string, yes: string}} words
 * @returns {Promise<boolean>}
 */
export function ask({ question, consequence, yes }) {
  return converse(
    question,
    html`<p>${consequence}</p>
      <form method="dialog" class="buttons">
        <button class="end">${t`Cancel`}</button>
        <button class="primary" value="yes">${yes}</button>
      </form>`,
  );
}

/**
 * Shows more than a passing word can hold.
 * @param {string} heading
 * @param {string[]} lines
 */
export function tell(heading, lines) {
  return converse(
    heading,
    html`<ul class="plain lines" tabindex="0">${lines.map((it) => html`<li>${it}</li>`)}</ul>
      <form method="dialog" class="buttons"><button class="end">${t`Close`}</button></form>`,
  );
}

/**
 * @param {string} heading
 * @param {unknown} content
 * @returns {Promise<boolean>}
 */
function converse(heading, content) {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.id = "asking";
  dialog.ariaLabel = heading;
  render(html`<h1>${heading}</h1>${content}`, dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}
