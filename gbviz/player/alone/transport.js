// The player's transport in a page of its own. A host supplies one function, `ask`, from a request
// { page, link, before, batch, file, preview } to what `Player.receive` takes.

import { loadPlotly } from "../charts.js";
import { Player } from "../player.js";

export const given = JSON.parse(document.getElementById("given").textContent);

export const unzipped = (blob, type) =>
  new Response(blob.stream().pipeThrough(new DecompressionStream("gzip")), {
    headers: { "Content-Type": type },
  });

export const unzippedScript = (blob) => unzipped(blob, "text/javascript").blob();

export async function loadZippedPlotly(blob) {
  await loadPlotly([URL.createObjectURL(await unzippedScript(blob))]);
}

// An `ask` for a host that has Python behind it. `send` takes a query to hosts/answers.py, and
// resolves to the bytes of the answer.
export const askingPython = (send) => async ({ link, before, ...others }) => {
  const query = new URLSearchParams(link);
  for (const [name, value] of Object.entries(others)) {
    if (value !== undefined) query.set(`_${name}`, value);
  }
  if (before) query.set("_before", new URLSearchParams(before));
  const data = new Uint8Array(await send(query.toString()));
  const end = data.indexOf(0);
  const message = JSON.parse(new TextDecoder().decode(data.subarray(0, end)));
  return { ...message, file: data.subarray(end + 1) };
};

export class Transport {
  visits = 0; // an answer that was asked for on an earlier page is dropped

  constructor(ask) {
    this.ask = ask;
    this.player = new Player(document.querySelector("main"), this);
    const dark = matchMedia("(prefers-color-scheme: dark)");
    dark.onchange = () => this.player.board && this.player.screen.followTheme();
  }

  async frames(page, { _batch, ...link }) {
    const answer = await this.ask({ page, link, batch: _batch, preview: 1 }).catch(() => ({}));
    return answer.batch ?? answer.board ?? null;
  }

  commit({ sequence, ...request }) {
    const { page, link } = this.player.board;
    this.receive(this.ask({ page, before: link, ...request }), sequence);
  }

  open(address, kept) {
    const { pathname, searchParams } = new URL(address, "file:///");
    this.visit(pathname.slice(1), { ...Object.fromEntries(searchParams), ...kept });
  }

  // Without a page, the host says what to show.
  visit(page, link) {
    this.visits++;
    return this.receive(this.ask({ page, link }), null);
  }

  async receive(asking, sequence) {
    const { visits, player } = this;
    const answer = await asking.catch(() => null);
    if (visits !== this.visits) return;
    if (!answer) return this.sayUnreachable();
    const { belongsAt, link, title } = answer.board;
    if (belongsAt !== null) return this.visit(belongsAt, link);
    document.title = title;
    document.documentElement.lang = link.lang ?? "en";
    player.receive({ ...answer, sequence });
  }

  sayUnreachable() {
    this.player.screen.busy = false;
    this.player.screen.notices.show([given.unreachable]);
  }
}
