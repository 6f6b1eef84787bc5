// The window's own words, from the catalogue that the engine keeps. English is the key.
// Other modules look words up as they load, so a change of language reloads the page.

/** @import * as T from "./types" */

import { call } from "./transport.js";

const [chosen, catalogue, fallback] = await call("words");

export const language = chosen;

const regional = navigator.language.match(`^${language}-[A-Z]{2}`)?.[0];

/** For numbers and dates. */
export const locale = (catalogue.follows_region && regional) || catalogue.locale;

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
  return (catalogue.texts[english] ?? english).replace(/\{(\d?)\}/g, fill);
}

/** @param {T.Catalogue} words */
function formsOf(words) {
  const rules = new Intl.PluralRules(words.locale);
  return (/** @type {number} */ n, /** @type {string} */ noun) =>
    words.counts[noun]?.[rules.select(n)];
}

const [ownForm, englishForm] = [formsOf(catalogue), formsOf(fallback)];

/**
 * "1 note", "2 notes".
 * @param {number} n
 * @param {string} noun
 */
export function count(n, noun) {
  const form = ownForm(n, noun) ?? englishForm(n, noun) ?? `{} ${noun}`;
  return form.replace("{}", n.toLocaleString(locale));
}
