// What the window shows is all in its address: `#/view?name=value`.

/** @typedef {Record<string, string | undefined>} Params */

/** What is set up in these is the user's own, so they are never part of the example. */
const OUTSIDE_THE_EXAMPLE = ["new", "settings"];

/** @type {string | null} */
let drawn = null;

/** Whether the window shows what its address names, and not still what was there before. */
export function isDrawn() {
  return drawn === location.hash;
}

/** @param {string} hash */
export function setDrawn(hash) {
  drawn = hash;
  dispatchEvent(new Event("drawn"));
}

/** @returns {{view: string, params: Params}} */
export function current() {
  const [view, query] = location.hash.replace("#/", "").split("?");
  const params = Object.fromEntries(new URLSearchParams(query));
  if (OUTSIDE_THE_EXAMPLE.includes(view ?? "")) delete params.example;
  return { view: view || "inbox", params };
}

/**
 * A link from within the example stays in it, unless `example` is given as null.
 * @param {string} view
 * @param {Record<string, string | number | null | undefined>} [params] Empty ones are left out.
 */
export function href(view, params = {}) {
  const given = Object.entries({ example: current().params.example, ...params });
  const query = given.flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return `#/${view}?${new URLSearchParams(query)}`;
}

/** @param {Parameters<typeof href>} target */
export function go(...target) {
  location.hash = href(...target);
}
