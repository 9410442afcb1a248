// Where the cursor is, and what each key does to it and to the grid.
// A square is an index into the grid, row after row. An entry is a word's squares, with its number, direction and clue.

import { EMPTY } from "./solve.js";

const HABIT_MS = 800; // a key this soon after a jump was on its way before the new clue was read

const other = (direction) => (direction === "across" ? "down" : "across");

export class Cursor {
  followsJumps = false; // whether the solver has been typing straight on after a jump

  constructor(solve, settings) {
    Object.assign(this, { solve, settings, entries: solve.sheet.entries });
    this.entriesAt = new Map(solve.squares.map((square) => [square, []]));
    for (const entry of this.entries) for (const square of entry.squares) this.entriesAt.get(square).push(entry);
    this.enter(this.entries.find(this.hasGap) ?? this.entries[0]);
  }

  isEmpty = (square) => this.solve.letterAt(square) === EMPTY;
  hasGap = (entry) => entry.squares.some(this.isEmpty);

  entryAt(square, direction = this.direction) {
    const entries = this.entriesAt.get(square);
    return entries.find((entry) => entry.direction === direction) ?? entries[0];
  }

  get entry() {
    return this.entryAt(this.square);
  }

  get place() {
    return this.entries.indexOf(this.entry);
  }

  // ---- Moving ----

  moveTo(square, direction = this.direction) {
    this.square = square;
    this.direction = this.entryAt(square, direction).direction; // a square may be in only one word
    this.trail = []; // where letters have been typed since the solver last moved the cursor
    this.jumpedAt = null; // when the last letter typed sent the cursor to another clue, if it did
  }

  enter(entry) {
    this.moveTo(entry.squares.find(this.isEmpty) ?? entry.squares[0], entry.direction);
  }

  turn() {
    this.moveTo(this.square, other(this.direction));
  }

  // To the next or previous clue that has an empty square, if any has.
  stepClue(step) {
    const at = this.place;
    const onward = this.entries.map((_, count) => this.entries.at((at + step * (count + 1)) % this.entries.length));
    this.enter(onward.find(this.hasGap) ?? onward[0]);
  }

  // Many solvers ask for the next clue after every word. If the cursor has just jumped, they mean the clue it is on.
  // One who is known to follow the jumps, and has had time to read that clue, means the one after.
  nextClue() {
    const hasReadIt = this.followsJumps && performance.now() - this.jumpedAt > HABIT_MS;
    if (this.jumpedAt === null || hasReadIt) return this.stepClue(1);
    this.jumpedAt = null;
    this.followsJumps = false;
  }

  // An arrow across the current word turns first. Along it, it moves to the next white square.
  arrow(direction, step) {
    if (this.entryAt(this.square, direction).direction !== this.direction) return this.turn();
    const { width } = this.solve.sheet;
    const line = (square) => (direction === "across" ? Math.floor(square / width) : square % width);
    const squares = this.solve.squares.filter((square) => line(square) === line(this.square));
    this.moveTo(squares[squares.indexOf(this.square) + step] ?? this.square, direction);
  }

  // ---- Typing ----

  type(letter) {
    const { square, direction, entry: { squares } } = this;
    const trail = [...this.trail.filter((typed) => typed.square !== square), { square, direction }];
    const later = squares.slice(squares.indexOf(square) + 1);
    const isSkipping = this.settings.skipFilled && this.isEmpty(square);
    this.followsJumps ||= this.jumpedAt !== null;
    this.solve.write([square], letter, this.place);
    const next = (isSkipping ? later.find(this.isEmpty) : later[0]) ?? squares.find(this.isEmpty);
    if (next === undefined && this.settings.jump && !this.solve.isFull) {
      this.stepClue(1);
      this.jumpedAt = performance.now();
    } else {
      this.moveTo(next ?? square);
    }
    this.trail = trail;
  }

  // It takes back what was just typed, wherever that sent the cursor. Otherwise it works back through the grid.
  backspace() {
    const trail = this.trail, typed = trail.pop();
    if (typed) this.moveTo(typed.square, typed.direction);
    else if (this.isEmpty(this.square) || this.solve.isRevealed(this.square)) this.stepBack();
    this.trail = trail;
    this.solve.write([this.square], EMPTY, this.place);
  }

  stepBack() {
    const { squares } = this.entry, previous = this.entries[this.place - 1];
    if (this.square !== squares[0]) this.moveTo(squares[squares.indexOf(this.square) - 1]);
    else if (previous) this.moveTo(previous.squares.at(-1), previous.direction);
  }

  erase(squares = [this.square]) {
    this.moveTo(this.square);
    this.solve.write(squares, EMPTY);
  }
}
