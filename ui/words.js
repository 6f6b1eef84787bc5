// The window's own words, from the catalogue that the engine keeps. English is the key.
// Other modules look words up as they load, so a change of language reloads the page.

import { call } from "./transport.js";

const [chosen, catalogue] = await call("words").catch(() => /** @type {const} */ (["en", null]));

export const language = chosen;

/** For numbers and dates. English follows the system's region. */
export const locale =
  { zh: "zh-CN", en: navigator.language.match(/^en-[A-Z]{2}/)?.[0] }[language] ?? "en-GB";

document.documentElement.lang = locale;

/**
 * t`Saved ${path}` is looked up as "Saved {}". A translation may number the values, as {1} and {0}.
 * @param {TemplateStringsArray} pieces
 * @param {unknown[]} values
 */
export function t(pieces, ...values) {
  const english = pieces.join("{}");
  let next = 0;
  const fill = (/** @type {string} */ _, /** @type {string} */ at) =>
    String(values[at ? Number(at) : next++]);
  return (catalogue?.[english] ?? english).replace(/\{(\d?)\}/g, fill);
}

/**
 * @param {number} n
 * @param {string} noun
 */
export function count(n, noun) {
  const counted = catalogue?.[`{} ${noun}`] ?? `{} ${noun}${n === 1 ? "" : "s"}`;
  return counted.replace("{}", n.toLocaleString(locale));
}
