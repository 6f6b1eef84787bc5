// What the window shows is all in its address: `#/view?name=value`.

/** @typedef {Record<string, string | undefined>} Params */

/** @returns {{view: string, params: Params}} */
export function current() {
  const [view, query] = location.hash.replace("#/", "").split("?");
  return { view: view || "inbox", params: Object.fromEntries(new URLSearchParams(query)) };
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
