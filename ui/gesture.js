// One gesture makes one decision. A click often takes away what it was on, and the second half of a
// double click would then land on whatever has moved into that place. A control that is harmless to
// use twice in a row says so with `data-repeats`.

const DOUBLE_CLICK_MS = 500;
const SAME_PLACE_PX = 6;

const CONTROLS = "button, a, summary, label.choice";

let last = { at: -Infinity, x: 0, y: 0 };

/**
 * The system's own count allows for the user's settings, but begins again when the pointer slips.
 * A click that a key has made has no count at all.
 * @param {MouseEvent} click
 */
function repeats({ detail, timeStamp: at, clientX: x, clientY: y }) {
  if (detail === 0) return false;
  const before = last;
  last = { at, x, y };
  const isNear = Math.hypot(x - before.x, y - before.y) <= SAME_PLACE_PX;
  return detail > 1 || (isNear && at - before.at < DOUBLE_CLICK_MS);
}

/** @type {EventTarget | null} */
let labelled = null;

addEventListener(
  "click",
  (event) => {
    const target = /** @type {Element} */ (event.target);
    // A label passes its click on to its control, which is no second one.
    const isPassedOn = target === labelled;
    labelled = null;
    if (isPassedOn) return;
    const control = target.closest(CONTROLS);
    if (repeats(event) && control && !control.hasAttribute("data-repeats")) {
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    const labels = target.closest("label")?.control;
    if (labels && labels !== target && !control?.matches("button")) labelled = labels;
  },
  { capture: true },
);
