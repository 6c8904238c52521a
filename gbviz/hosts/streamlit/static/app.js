// What loader.js fetches: the two components that Python mounts.

import { showPageButtons } from "./page_buttons.js";
import { fetchPlotly } from "./plotly.js";
import { showBoard } from "./transport.js";

export function start(root, { plotly, plotlySize }) {
  fetchPlotly(plotly.map((path) => root + path), plotlySize);
  return { board: (component) => showBoard(component, root), pageButtons: showPageButtons };
}
