// Draws the view that the address names, and again whenever the data changes.
//
// A view is an async function from the route to a template. It keeps no state. lit-html touches
// only what differs, so scroll positions and half-typed forms survive a redraw.

/** @import * as T from "./types" */

import "./gesture.js";
import "./keys.js";
import "./unsaved.js";
import { current, setDrawn } from "./route.js";
import { call, listen } from "./transport.js";
import { html, keyed, nothing, render } from "./vendor/lit.js";
import { ask } from "./views/ask.js";
import { dates } from "./views/dates.js";
import { digests } from "./views/digest.js";
import { exampleBar } from "./views/example.js";
import { inbox } from "./views/inbox.js";
import { ledger } from "./views/ledger.js";
import { settings } from "./views/settings.js";
import { shortcuts } from "./views/shortcuts.js";
import { sidebar } from "./views/sidebar.js";
import { started } from "./views/started.js";
import { failure } from "./views/states.js";
import { newWatch } from "./views/watch-form.js";
import { watches } from "./views/watches.js";
import { language } from "./words.js";

/** @typedef {(params: import("./route.js").Params, status: T.Status, progress: T.Progress[]) => Promise<unknown>} View */

/** @type {Record<string, View | undefined>} */
const VIEWS = {
  inbox,
  digest: digests,
  watches,
  ask,
  ledger,
  dates,
  settings,
  new: newWatch,
  started,
};

/** Relative times are redrawn this often. */
const CLOCK_MS = 30_000;

const root = /** @type {HTMLElement} */ (document.getElementById("app"));

/** @type {T.Progress[]} */
let progress = [];
let latest = 0;

/**
 * An assistant may propose the very first watch, which then waits in the inbox.
 * @param {string} view
 */
async function needsNoWatch(view) {
  if (view !== "inbox") return view === "settings";
  const [first] = await call("inbox", { query: { kind: "proposed-watch", limit: 1 } });
  return first?.state === "pending";
}

async function page() {
  const { view, params } = current();
  const scene = await call("scene");
  if (params.example && !scene) return location.replace("#/");
  const status = await call("status");
  if (status.language !== language) return location.reload();

  if (params.example && status.watches.length === 0) return location.replace("#/new");

  const name = status.watches.length > 0 || (await needsNoWatch(view)) ? view : "new";
  const drawn = await (VIEWS[name] ?? inbox)(params, status, progress).catch(
    (error) => html`<main>${failure(error)}</main>`,
  );
  return html`${sidebar(name, status, progress, scene)}
    <div class="stage">${params.example && scene ? exampleBar(scene) : nothing}${keyed(name, drawn)}</div>
    ${shortcuts()}`;
}

async function draw() {
  const turn = ++latest;
  const { hash } = location;
  const drawn = await page().catch((error) => html`<main class="whole">${failure(error)}</main>`);
  if (turn !== latest || !drawn) return;
  render(drawn, root);
  document.body.classList.remove("loading");
  setDrawn(hash);
}

addEventListener("hashchange", () => {
  document.body.classList.add("loading");
  draw();
});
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
progress = await call("progress");
draw();
