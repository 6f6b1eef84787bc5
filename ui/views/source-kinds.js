// The kinds of source, as the engine lists them.

import { call } from "../transport.js";

const kinds = await call("source_kinds");

/** Each kind's label, by its name. */
export const KINDS = Object.fromEntries(kinds.map((it) => [it.name, it.label]));

/**
 * Whether a kind's text is the user's own.
 * @param {string | null} kind
 */
export const isPrivate = (kind) => kind === "folder" || kind === "mail";

/**
 * What an address alone shows of a source's kind.
 * @param {string} location
 */
export function kindAt(location) {
  if (/^\s*imaps?:\/\//i.test(location)) return "mail";
  return /:\/\/|^\s*search:/i.test(location) ? "web" : "folder";
}

/**
 * The groups of fields that a kind's form has, with spaces between them.
 * @param {string} kind A kind's name, or "web" for an address that may be of any public kind.
 */
export function fieldsOf(kind) {
  const possible = kinds.filter((it) => (kind === "web" ? !isPrivate(it.name) : it.name === kind));
  const headers = possible.some((it) => !isPrivate(it.name)) ? ["headers"] : [];
  return [...possible.flatMap((it) => it.filters), ...headers].join(" ");
}
