// The kinds of source, as the engine lists them.

import { call } from "../transport.js";

const kinds = await call("source_kinds");

/** Each kind's label, by its name. */
export const KINDS = Object.fromEntries(kinds.map((it) => [it.name, it.label]));

/**
 * The groups of fields that a kind's form has, with spaces between them.
 * @param {string} kind A kind's name, or "web" for an address that may be of any kind but a folder.
 */
export function fieldsOf(kind) {
  const possible = kinds.filter((it) => (kind === "web" ? it.name !== "folder" : it.name === kind));
  const headers = possible.some((it) => it.name !== "folder") ? ["headers"] : [];
  return [...possible.flatMap((it) => it.filters), ...headers].join(" ");
}
