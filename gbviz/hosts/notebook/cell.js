// Runs inside the widget's iframe, on which widget.js has left its way to the kernel.

import { askingPython, Transport, unzippedScript } from "../../player/alone/transport.js";
import { loadPlotly } from "../../player/charts.js";

const { send, plotly, shown } = frameElement.kernel;
plotly(unzippedScript).then((address) => loadPlotly([address]));
new Transport(askingPython(send)).visit().then(shown);
