// The window's small pictures, each one stroke on a 20-unit square.

import { html } from "../vendor/lit.js";

const PATHS = {
  inbox: "M3 11l2-7h10l2 7v5H3zM3 11h4l1 2h4l1-2h4",
  digest: "M4 4h12v12H4zM7 7.5h6M7 10.5h6M7 13h3",
  watches: "M2 10q8-11 16 0-8 11-16 0zM8 10a2 2 0 1 0 4 0 2 2 0 1 0-4 0",
  ledger: "M10 5q-3-2-7-1v11q4-1 7 1 3-2 7-1V4q-4-1-7 1v11",
  dates: "M3 5h14v11H3zM3 8.5h14M7 3v3.5M13 3v3.5",
  ask: "M3 10a7 7 0 1 0 14 0 7 7 0 1 0-14 0M8 8.2a2 2 0 1 1 3 1.7q-1 .5-1 1.3M10 13.7h.1",
  settings: "M3 6h14M3 14h14M7 3.5v5M13 11.5v5",
  example: "M6 4l10 6-10 6z",
  check: "M16 10a6 6 0 1 1-2-4.5l2 2M16 3.5v4h-4",
  pause: "M7 4v12M13 4v12",
  keys: "M2 5h16v10H2zM6 12h8M5.5 8.5h.1M8.5 8.5h.1M11.5 8.5h.1M14.5 8.5h.1",
  archive: "M3 4h14v3H3zM4.5 7v9h11V7M8 10.5h4",
  snooze: "M3 10a7 7 0 1 0 14 0 7 7 0 1 0-14 0M10 6v4l3 2",
  unread: "M3 5h14v10H3zM3 6l7 5 7-5",
  export: "M10 12V3M7 6l3-3 3 3M4 11v5h12v-5",
};

/** @typedef {keyof typeof PATHS} Symbol */

/** @param {Symbol} name */
export function symbol(name) {
  return html`<svg class="symbol" viewBox="0 0 20 20" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;
}
