// Times as people read them.

import { locale, t } from "./words.js";

const RELATIVE = new Intl.RelativeTimeFormat(locale, { numeric: "auto" });
const EXACT = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });
const DAY = new Intl.DateTimeFormat(locale, { month: "short", day: "numeric", timeZone: "UTC" });
const MONTH = new Intl.DateTimeFormat(locale, { month: "long", year: "numeric", timeZone: "UTC" });

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [
  ["year", 365 * 86400],
  ["month", 30 * 86400],
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
];

/** @param {string} time */
export function relative(time) {
  const seconds = (Date.parse(time) - Date.now()) / 1000;
  const unit = UNITS.find(([, length]) => Math.abs(seconds) >= length);
  if (!unit) return seconds > 1 ? t`within a minute` : t`just now`;
  // "Tomorrow" and "in 7 days" count the calendar's days, whatever the hour.
  const span = unit[0] === "day" ? midnight(Date.parse(time)) - midnight(Date.now()) : seconds;
  return RELATIVE.format(Math.round(span / unit[1]), unit[0]);
}

/** @param {number} time @returns {number} The start of its day, in seconds. */
function midnight(time) {
  return new Date(time).setHours(0, 0, 0, 0) / 1000;
}

/** @param {string} time */
export function exact(time) {
  return EXACT.format(new Date(time));
}

/** @param {string} date As the engine writes one, such as 2031-04-30. */
export function day(date) {
  return DAY.format(new Date(date));
}

/** @param {string} date */
export function month(date) {
  return MONTH.format(new Date(date));
}

/** @param {number} days */
export function inDays(days) {
  return RELATIVE.format(days, "day");
}
