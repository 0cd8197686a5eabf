// Discards the second half of a double click or tap, which would land on whatever the first half opened.

// Not every browser counts taps in `event.detail`, so the interval and the distance are measured too.
const MAX_INTERVAL_MS = 500;
const MAX_DISTANCE_PX = 16;

/** @type {MouseEvent | null} */
let lastClick = null;
/** @type {MouseEvent | null} */
let openingClick = null;

/** Discard any repeat of the click that is being dispatched. */
export function ignoreRepeatedClick() {
  openingClick = lastClick?.eventPhase ? lastClick : null;
}

/** @param {MouseEvent} event */
function isRepeatedClick(event) {
  // A click made with the keyboard has a `detail` of 0.
  if (!openingClick?.detail || !event.detail) return false;
  const distance = Math.hypot(event.clientX - openingClick.clientX, event.clientY - openingClick.clientY);
  return (
    event.detail > 1 || (distance <= MAX_DISTANCE_PX && event.timeStamp - openingClick.timeStamp < MAX_INTERVAL_MS)
  );
}

/** @param {MouseEvent} event */
function filterClick(event) {
  if (isRepeatedClick(event)) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    openingClick = null;
    lastClick = event;
  }
}

addEventListener("mousedown", filterClick, { capture: true });
addEventListener("click", filterClick, { capture: true });
