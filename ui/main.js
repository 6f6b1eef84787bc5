// Draws the view that the address names, and again whenever the data changes.
//
// A view is an async function from the route to a template. It keeps no state. lit-html touches
// only what differs, so scroll positions and half-typed forms survive a redraw.

/** @import * as T from "./types" */

import { current } from "./route.js";
import { call, listen, messageOf } from "./transport.js";
import { html, render } from "./vendor/lit.js";
import { inbox } from "./views/inbox.js";
import { ledger } from "./views/ledger.js";
import { settings } from "./views/settings.js";
import { sidebar } from "./views/sidebar.js";
import { newWatch } from "./views/watch-form.js";
import { watches } from "./views/watches.js";

/** @typedef {(params: import("./route.js").Route["params"], status: T.Status) => Promise<unknown>} View */

/** @type {Record<string, View | undefined>} */
const VIEWS = { inbox, watches, ledger, settings, new: newWatch };

/** Relative times are redrawn this often. */
const CLOCK_MS = 30_000;

const root = /** @type {HTMLElement} */ (document.getElementById("app"));

/** @type {T.Progress[]} */
let progress = [];
let latest = 0;

/** @param {unknown} error */
function failure(error) {
  return html`<main class="empty" role="alert">
    <h1>This cannot be shown</h1>
    <p>${messageOf(error)}</p>
  </main>`;
}

async function page() {
  const status = await call("status");
  const route = current();
  const name = status.watches.length === 0 && route.view !== "settings" ? "new" : route.view;
  const view = await (VIEWS[name] ?? inbox)(route.params, status).catch(failure);
  return html`${sidebar(name, status, progress)}${view}`;
}

async function draw() {
  const turn = ++latest;
  const drawn = await page().catch(failure);
  if (turn === latest) render(drawn, root);
}

addEventListener("hashchange", draw);
addEventListener("acted", draw);
setInterval(draw, CLOCK_MS);
await Promise.all([
  listen("changed", draw),
  listen("navigate", (route) => location.assign(route)),
  listen("progress", (now) => {
    progress = now;
    draw();
  }),
]);
draw();
