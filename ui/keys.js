// The keyboard. A control names its own key in `data-key`; only moving about is done here.

import { isDrawn } from "./route.js";

/** @param {string} selector */
const all = (selector) => [
  .../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector)),
];

const ROWS = ".row > a";
const FIELDS = "input, textarea, select";

/**
 * Opens the next row or the one before. The focus is ahead of the selection while a key repeats.
 * @param {1 | -1} by
 */
function move(by) {
  const rows = all(ROWS);
  const from = rows.find((it) => it.matches(":focus")) ?? all(`${ROWS}[aria-current]`)[0];
  const to = rows[from ? rows.indexOf(from) + by : 0];
  to?.focus();
  to?.click();
}

/** Goes into what is open, so that arrows scroll it and Tab reaches its controls. */
function enter() {
  const pane = all(".reading")[0];
  if (pane) pane.focus();
  else move(1);
}

/** @param {EventTarget | null} [kept] */
function closeMenus(kept) {
  for (const menu of all(".menu[open]")) {
    if (menu.firstElementChild?.contains(/** @type {Node} */ (kept ?? null))) continue;
    menu.removeAttribute("open");
  }
}

/**
 * @param {string} key
 * @param {HTMLElement} target
 * @returns {boolean} Whether the key meant anything.
 */
function press(key, target) {
  if (key === "Escape") {
    closeMenus();
    target.blur();
    all(`${ROWS}[aria-current]`)[0]?.focus();
    return true;
  }
  if (target.matches(FIELDS)) return false;
  if (moves(key)) move(key === "j" ? 1 : -1);
  else if (key === "Enter" && target.matches(`body, ${ROWS}[aria-current]`)) enter();
  else {
    const control = all("[data-key]:not([hidden])").find((it) => it.dataset.key === key);
    if (control?.matches("input, summary")) control.focus();
    control?.click();
    return Boolean(control);
  }
  return true;
}

/**
 * Keys that were pressed before the view that they are meant for was drawn.
 * @type {string[]}
 */
const waiting = [];

/** @param {string} key */
const moves = (key) => key === "j" || key === "k";

addEventListener("keydown", (event) => {
  const { key, repeat, ctrlKey, metaKey, altKey, isComposing } = event;
  const target = /** @type {HTMLElement} */ (event.target);
  if (ctrlKey || metaKey || altKey || isComposing || all("dialog[open]").length > 0) return;
  const isCommand = key.length === 1 && key !== " " && !target.matches(FIELDS);
  const activates = key === "Enter" && target.matches("button, a, summary");
  if (repeat && (activates || (isCommand && !moves(key)))) event.preventDefault();
  else if (isCommand && (waiting.length > 0 || !(isDrawn() || moves(key)))) {
    waiting.push(key);
    event.preventDefault();
  } else if (press(key, target)) event.preventDefault();
});
addEventListener("drawn", () => {
  while (waiting.length > 0 && isDrawn() && all(".reading [data-key][aria-busy]").length === 0) {
    press(waiting.shift() ?? "", /** @type {HTMLElement} */ (document.activeElement));
  }
});
addEventListener("click", ({ target }) => closeMenus(target));
