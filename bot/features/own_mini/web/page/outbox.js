// The moves that the server has yet to confirm. They outlast a reload, and a link's tabs all see and send them.
// Each is kept under a key of its own, so that no tab can write over another's.

import { kept } from "./kept.js";

const MAX_MOVES = 2000; // in one request
const PREFIX = "move ", KEEP_MS = 7 * 24 * 3600 * 1000;

const randomName = () => Math.random().toString(36).slice(2);

export class Outbox {
  byKey = new Map();
  moves = []; // in the order that they were made

  constructor(token) {
    this.prefix = `${PREFIX}${token.slice(-12)} `;
    const others = kept.keys().filter((key) => key.startsWith(PREFIX) && !key.startsWith(this.prefix));
    for (const key of others) if (kept.get(key)?.at < Date.now() - KEEP_MS) kept.remove(key);
    this.device = kept.get("device") ?? randomName(); // tells the server which requests came from one outbox
    kept.set("device", this.device);
    this.load();
  }

  load() {
    for (const key of kept.keys()) {
      const move = key.startsWith(this.prefix) && !this.byKey.has(key) && kept.get(key);
      if (move) this.byKey.set(key, move);
    }
    this.sort();
  }

  add(move) {
    const key = this.prefix + randomName();
    this.byKey.set(key, move);
    kept.set(key, move);
    this.sort();
  }

  remove(moves) {
    const gone = new Set(moves);
    for (const [key, move] of this.byKey) {
      if (!gone.has(move)) continue;
      this.byKey.delete(key);
      kept.remove(key);
    }
    this.sort();
  }

  // All of them, or, if there are too many, all but the letters that were typed over.
  toSend() {
    this.load();
    if (this.moves.length > MAX_MOVES) {
      this.remove(this.moves.filter((move) => move.do === "type" && move !== this.typed.get(move.square)));
    }
    return this.moves.slice(0, MAX_MOVES);
  }

  sort() {
    this.moves = [...this.byKey.values()].sort((a, b) => a.at - b.at);
    this.typed = new Map(this.moves.filter((move) => move.do === "type").map((move) => [move.square, move]));
  }
}
