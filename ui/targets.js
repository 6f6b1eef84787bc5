// The engine's kinds of target. A change of language reloads the page, so they are asked for once.

/** @import * as T from "./types" */

import { call } from "./transport.js";

export const TARGET_KINDS = await call("target_kinds");

/** @param {T.TargetSpec} target */
const about = ({ kind }) => TARGET_KINDS.find((it) => it.name === kind);

/** @param {T.TargetSpec} target */
export const labelOf = (target) => about(target)?.label ?? target.kind;

/** @param {T.TargetSpec} target */
export const isFile = (target) => about(target)?.form === "file";
