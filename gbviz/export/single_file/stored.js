// Answers the player from the frames in this file. A typed value goes to the nearest one stored.

import { given, loadZippedPlotly, Transport, unzipped } from "../../player/alone/transport.js";
import { nearest } from "../../player/playback.js";

const blobOf = async (text) => (await fetch(`data:;base64,${text}`)).blob();
const contents = blobOf(given.contents).then((blob) => unzipped(blob, "application/json").json());
blobOf(given.plotly).then(loadZippedPlotly);

// Of `values`, the place of the one nearest to a link's `text`, or else to `usual`.
function place(values, text, usual) {
  const asked = parseFloat(text?.replace(",", "."));
  return nearest(values.map(Number), Number.isFinite(asked) ? asked : Number(usual));
}

async function ask({ link = {}, batch }) {
  const { slider, first, boards, pool } = await contents;
  const stops = Object.keys(boards);
  const { frames, cursor, ...stored } = boards[stops[place(stops, link[slider], first)]];
  const here = cursor ? place(cursor.ticks, link[cursor.name], cursor.value) : 0;
  const board = {
    ...stored,
    pool,
    link: { ...stored.link, ...link },
    frames: [frames[here]],
    cursor: cursor && { ...cursor, value: `${cursor.ticks[here]}`, step: null }, // steps go by ticks
    batchSize: frames.length,
  };
  return { board, batch: batch === undefined ? undefined : { frames, pool, index: 0 } };
}

new Transport(ask).visit();
