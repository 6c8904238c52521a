// Runs inside the widget's iframe, on which widget.js has left its way to the kernel.

import { addressOfZippedScript, askingPython, Transport } from "../../player/alone/transport.js";
import { loadPlotly } from "../../player/charts.js";

const { send, plotly, shown } = frameElement.kernel;
const loading = plotly().then(addressOfZippedScript).then((address) => loadPlotly([address]));
new Transport(askingPython(send), loading).visit().then(shown);
