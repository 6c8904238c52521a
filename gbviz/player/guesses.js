// The boards at a slider's neighbouring stops, fetched ahead of the hand, and those already seen.

const MOST_KEPT = 240;
const REACH = 18; // stops on either side of a hand that rests; twice as many ahead of one that moves
const AT_ONCE = 5; // larger lots compress better, but the hand overtakes them
const IN_FLIGHT = 3; // the server draws one lot while the others travel
const REST_MS = 1000; // after a busy server has sent nothing; and then only a new move asks again

const keyOf = (link) => JSON.stringify(Object.entries(link).sort());

export class Guesses {
  boards = new Map(); // by link, the least recently used first; null where only a commit can draw
  awaited = new Set();
  requests = 0;

  constructor(player) {
    this.player = player;
  }

  // A link's board follows from the link, and from what the host holds beside it, such as a table.
  clear() {
    this.boards = new Map();
    this.hand = null;
  }

  // What is on its way when `clear` is called goes where it will never be found.
  keeper() {
    const { boards } = this;
    return (link, board) => {
      boards.set(keyOf(link), board?.unfinished ? null : board);
      if (boards.size > MOST_KEPT) boards.delete(boards.keys().next().value);
    };
  }

  find(link) {
    const board = this.boards.get(keyOf(link));
    if (this.boards.delete(keyOf(link))) this.keeper()(link, board);
    return board;
  }

  // `hand` is { name, also, stops, index, direction }, or null once it has left the slider.
  follow(hand) {
    this.hand = hand;
    // After the next picture, which must not wait for this.
    if (this.player.transport.stops) requestAnimationFrame(() => setTimeout(() => this.fetch()));
  }

  // The stops worth asking for, the likeliest first; or none, while the hand is well provided for.
  wanted() {
    const { name, also, stops, index, direction } = this.hand;
    const cost = (steps) => Math.abs(steps) * 2 ** -Math.sign(steps * direction);
    const missing = stops
      .map((value, i) => {
        const link = this.player.linkWith({ ...also, [name]: value });
        return { link, key: keyOf(link), cost: cost(i - index) };
      })
      .filter(({ key }) => !this.boards.has(key) && !this.awaited.has(key))
      .sort((a, b) => a.cost - b.cost);
    return missing[0]?.cost <= REACH ? missing.slice(0, AT_ONCE) : [];
  }

  async fetch() {
    const { player, hand } = this;
    if (!hand || this.requests >= IN_FLIGHT || !player.screen.isConnected) return;
    const wanted = this.wanted();
    if (!wanted.length) return;
    for (const { key } of wanted) this.awaited.add(key);
    this.requests++;
    const keep = this.keeper();
    const values = wanted.map(({ link }) => link[hand.name]);
    const asked = player.transport.stops(player.board.page, wanted[0].link, hand.name, values);
    this.fetch();
    const answer = await asked;
    for (const { key } of wanted) this.awaited.delete(key);
    answer?.boards.forEach((board, i) => {
      keep(wanted[i].link, board && { ...board, pool: answer.pool });
    });
    player.showKept();
    const isBusy = !answer?.boards.length;
    if (isBusy) await new Promise((done) => setTimeout(done, REST_MS));
    this.requests--;
    if (!isBusy) this.fetch();
  }
}
