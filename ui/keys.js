// The keyboard. A control names its own key in `data-key`; only moving about is done here.

import { isDrawn } from "./route.js";
import { toast } from "./toast.js";
import { t } from "./words.js";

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
  const more = all(".list :not([hidden]) > a.more")[0];
  if (to) {
    to.focus();
    to.click();
  } else if (by === 1 && more) {
    waiting.push("j");
    more.click();
  } else toast(rows.length > 0 ? t`The list ends here.` : t`There is no list to move in here.`);
}

/**
 * @param {HTMLElement} menu
 * @param {1 | -1} by
 */
function moveWithin(menu, by) {
  menu.setAttribute("open", "");
  const choices = [...menu.querySelectorAll("button")];
  const from = choices.findIndex((it) => it.matches(":focus"));
  choices.at(from < 0 ? Math.min(by, 0) : (from + by) % choices.length)?.focus();
}

/** @param {string} key One that no control on the screen has. */
function whyNot(key) {
  if (key === "/") return t`There is nothing to search here.`;
  if (key === "z") return t`There is nothing to undo.`;
  if (key === "r") return t`There is no watch of yours to check here.`;
  if (!"esu".includes(key)) return t`“${key}” does nothing. Press ? for the keys.`;
  return all(".reading .approve").length > 0
    ? t`A decision stays in the inbox until you have made it.`
    : t`Open an entry in the inbox first.`;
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
  const menu = /** @type {HTMLElement | null} */ (target.closest(".menu"));
  if (menu && ["ArrowDown", "ArrowUp"].includes(key)) {
    moveWithin(menu, key === "ArrowDown" ? 1 : -1);
    return true;
  }
  if (key === "Escape" && menu?.hasAttribute("open")) {
    closeMenus();
    menu.querySelector("summary")?.focus();
    return true;
  }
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
    if (!control && key.length === 1 && key !== " ") toast(whyNot(key));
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
