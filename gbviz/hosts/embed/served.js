// A board whose questions go to a web server. `given` has the addresses, and what to show first.

import { askingPython, given, Transport } from "../../player/alone/transport.js";
import { loadPlotly } from "../../player/charts.js";

async function send(query) {
  const reply = await fetch(`${given.answers}&${query}`);
  if (!reply.ok) throw new Error(reply.statusText);
  return reply.arrayBuffer();
}

if (given.presence) new EventSource(given.presence); // tells the server that it is still needed
loadPlotly([given.plotly]);
new Transport(askingPython(send)).visit(given.page, given.link);
