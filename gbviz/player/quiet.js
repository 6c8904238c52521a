// Finds a moment at which Streamlit has no rerun on its way.
//
// Every message to Streamlit carries the link and all widgets' values, as the browser has them. Sent
// between a change (Back, say) and its answer, it would carry the old ones and undo that change.

const POLL_MS = 50;
const QUIET_MS = 1000; // by then, Streamlit has said that the rerun has begun

let disturbedAt = -Infinity;
for (const type of ["popstate", "click", "change"]) {
  addEventListener(type, () => (disturbedAt = performance.now()), { capture: true });
}

const isQuiet = () =>
  performance.now() - disturbedAt > QUIET_MS &&
  !document.querySelector("[data-test-script-state=running]");

// Returns a function that calls it off.
export function whenQuiet(act) {
  let timer;
  const wait = () => (timer = setTimeout(() => (isQuiet() ? act() : wait()), POLL_MS));
  if (disturbedAt === -Infinity) act(); // a page that has just loaded has no change to undo
  else wait();
  return () => clearTimeout(timer);
}
