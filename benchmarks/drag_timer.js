// Moves a slider steadily, one stop at a time, and counts the screen frames in which a chart changed.
window.picturesASecond = async (slider, stops, stopsASecond) => {
  let hasChanged = false;
  const observer = new MutationObserver((records) => {
    hasChanged ||= records.some(({ target }) => target.closest?.(".js-plotly-plot"));
  });
  observer.observe(document.body, { subtree: true, childList: true, attributes: true });
  const nextFrame = () => new Promise(requestAnimationFrame);
  const start = await nextFrame();
  let [moved, pictures, now] = [0, 0, start];
  while (moved < stops) {
    // As under a hand, a browser that has fallen behind gets one event for several stops.
    const due = Math.min(stops, 1 + Math.floor(((now - start) / 1000) * stopsASecond));
    if (due > moved) {
      slider.stepUp(due - moved);
      slider.dispatchEvent(new Event("input", { bubbles: true }));
      moved = due;
    }
    now = await nextFrame();
    pictures += hasChanged;
    hasChanged = false;
  }
  observer.disconnect();
  return pictures / Math.max((now - start) / 1000, stops / stopsASecond);
};
