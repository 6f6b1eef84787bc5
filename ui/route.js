// What the window shows is all in its address: `#/view?name=value`.

/** @typedef {{view: string, params: Record<string, string | undefined>}} Route */

/** @returns {Route} */
export function current() {
  const [view, query] = location.hash.replace("#/", "").split("?");
  return { view: view || "inbox", params: Object.fromEntries(new URLSearchParams(query)) };
}

/**
 * @param {string} view
 * @param {Record<string, string | number | null | undefined>} [params] Empty ones are left out.
 */
export function href(view, params = {}) {
  const given = Object.entries(params).filter(([, value]) => value);
  return `#/${view}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

/** @param {Parameters<typeof href>} target */
export function go(...target) {
  location.hash = href(...target);
}
