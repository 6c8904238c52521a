// Downloads plotly.js, by far the largest file, with a progress bar and for as long as it takes.

import { hasPlotly, loadPlotly } from "../../../player/charts.js";
import { element } from "../../../player/dom.js";

const RETRY_MS = 1000;

// `size` is in bytes, before compression. Resolves to null if this address does not serve a script.
async function download(address, size, bar) {
  const reply = await fetch(address);
  if (!reply.ok || !reply.headers.get("content-type")?.includes("javascript")) return null;
  bar.value = 0;
  const counter = new TransformStream({
    transform(chunk, onward) {
      bar.value += chunk.length / size;
      onward.enqueue(chunk);
    },
  });
  const headers = { "content-type": "text/javascript; charset=utf-8" };
  return new Response(reply.body.pipeThrough(counter), { headers }).blob();
}

async function downloadAtLast(addresses, size, bar) {
  let script;
  while (!script) {
    try {
      for (const address of addresses) script ??= await download(address, size, bar);
    } catch {
      // The connection broke: start again, with the best address.
    }
    if (!script) await new Promise((done) => setTimeout(done, RETRY_MS));
  }
  return script;
}

// Only under its own address does a script start from the code that was compiled last time.
async function loadIfKept(address) {
  const kept = await fetch(address, { cache: "only-if-cached", mode: "same-origin" }).catch(
    () => {},
  );
  kept?.body?.cancel();
  if (kept?.ok) await loadPlotly([address]);
  return hasPlotly();
}

export async function fetchPlotly(addresses, size) {
  const bar = element("progress", { class: "gb-arriving", "aria-label": "plotly.js" });
  bar.style.cssText =
    "position:fixed;inset:0;z-index:1000000;width:100%;height:6px;accent-color:#a4b";
  document.body.append(bar);
  if (!(await loadIfKept(addresses[0]))) {
    const url = URL.createObjectURL(await downloadAtLast(addresses, size, bar));
    if (!(await loadIfKept(addresses[0]))) await loadPlotly([url]);
    URL.revokeObjectURL(url);
  }
  bar.remove();
}
