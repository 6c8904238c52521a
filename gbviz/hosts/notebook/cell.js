// Runs inside the widget's iframe, on which widget.js has left its way to the kernel.

import { askingPython, loadZippedPlotly, Transport } from "../../player/alone/transport.js";

const { send, plotly, shown } = frameElement.kernel;
plotly().then(loadZippedPlotly);
new Transport(askingPython(send)).visit().then(shown);
