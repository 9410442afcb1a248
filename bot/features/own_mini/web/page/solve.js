// A member's solve: the sheet that the server last sent, with the moves that it has yet to confirm laid over it.
// Each move is stamped as it is made, so it does not matter how late it arrives.

import { post, Refusal } from "./api.js";
import { monotonic, ServerClock, Timer } from "./clock.js";
import { Outbox } from "./outbox.js";

export const EMPTY = ".";
const BLACK = "#";
const SAVE_AFTER_MS = 1000, RETRY_AFTER_MS = 1500, REFRESH_AFTER_MS = 3000, REFRESH_RESULT_AFTER_MS = 15_000;

export class Solve {
  sheet = null;
  squares = []; // the white ones
  timer = new Timer();
  serverClock = new ServerClock();
  isOffline = false; // the last request failed
  refusal = null; // why the server will have no more to do with this link
  play = null; // what came of pressing Play here: "asked" or "failed"
  lastStamp = 0;
  isSending = false;
  syncDue = Infinity;
  lastRequest = Promise.resolve();

  // `onChange` is given the moves that the server has just confirmed.
  constructor(token, onChange) {
    Object.assign(this, { token, onChange, outbox: new Outbox(token) });
    addEventListener("storage", () => {
      this.outbox.load();
      this.changed();
    });
    for (const change of ["online", "offline"]) addEventListener(change, () => this.syncWithin(0));
    document.addEventListener("visibilitychange", () => this.sync());
    this.sync();
  }

  // ---- The present state ----

  get hasClues() {
    return this.sheet?.entries.length > 0;
  }

  get isOver() {
    return ["solved", "gave up", "closed"].includes(this.sheet?.stage);
  }

  get stage() {
    const last = this.outbox.moves.at(-1);
    if (!last || !this.hasClues || this.isOver) return this.sheet?.stage;
    return last.do === "pause" ? "paused" : "solving";
  }

  get isFull() {
    return this.squares.every((square) => this.letterAt(square) !== EMPTY);
  }

  // The server has seen this very grid, and has not ended the solve.
  get isFullAndWrong() {
    return !this.isOver && this.isFull && this.squares.every((square) => this.isConfirmed(square));
  }

  isWaitingTo(...actions) {
    return this.outbox.moves.some((move) => actions.includes(move.do));
  }

  letterAt(square) {
    const typed = !this.isOver && !this.isRevealed(square) && this.outbox.typed.get(square);
    return typed ? typed.letter : (this.sheet.solution ?? this.sheet.letters)[square];
  }

  isConfirmed(square) {
    return this.letterAt(square) === this.sheet.letters[square];
  }

  isWrong(square) {
    return !this.isOver && this.sheet.wrong.includes(square) && this.isConfirmed(square);
  }

  isRevealed(square) {
    const { revealed, letters, solution } = this.sheet;
    return revealed.includes(square) || Boolean(solution && solution[square] !== letters[square]);
  }

  // ---- Moves ----

  start() {
    this.play = "asked";
    this.changed();
    this.sync();
  }

  // A letter is sent even if it is already there, since another device may have changed that square meanwhile.
  // `entry` is the place of the one being worked on, to which the time since the last move is charged.
  write(squares, letter, entry) {
    for (const square of squares) if (!this.isRevealed(square)) this.queue({ do: "type", square, letter, entry });
    this.syncWithin(this.isFull ? 0 : SAVE_AFTER_MS);
  }

  act(action, details = {}) {
    this.queue({ do: action, ...details });
    this.changed();
    this.syncWithin(0);
  }

  // Unlike a move, it is not tried again: the caller says that it failed.
  async flag(entry, on) {
    const { review } = await this.inTurn(() => post("sync", this.token, { flag: { entry, on }, hasClues: true }));
    this.sheet.review = review;
    this.changed();
  }

  queue(move) {
    if (this.isOver || this.isWaitingTo("give-up")) return;
    const latest = Math.max(this.lastStamp, this.outbox.moves.at(-1)?.at ?? 0);
    this.lastStamp = Math.max(Math.round(this.serverClock.now), latest + 1);
    this.outbox.add({ ...move, at: this.lastStamp, clock: Math.round(1000 * this.timer.seconds) / 1000 });
  }

  // ---- Keeping up with the server ----

  syncWithin(milliseconds) {
    if (monotonic() + milliseconds >= this.syncDue) return;
    this.syncDue = monotonic() + milliseconds;
    clearTimeout(this.syncTimeout);
    this.syncTimeout = setTimeout(() => {
      this.syncDue = Infinity;
      if (!document.hidden || this.outbox.moves.length) this.sync();
    }, milliseconds);
  }

  // Requests go one at a time, so that replies come in order.
  inTurn(request) {
    const reply = this.lastRequest.then(request);
    this.lastRequest = reply.catch(() => {});
    return reply;
  }

  async sync() {
    if (this.refusal) return;
    this.isWantedAgain = this.isSending;
    if (this.isSending) return;
    this.isSending = true;
    const confirmed = await this.inTurn(() => this.send());
    this.isSending = false;
    if (this.isWantedAgain) this.syncWithin(0);
    else if (this.isOffline) this.syncWithin(RETRY_AFTER_MS);
    else if (this.outbox.moves.length) this.syncWithin(SAVE_AFTER_MS);
    else if (!this.isOver) this.syncWithin(REFRESH_AFTER_MS);
    else if (!this.sheet.final) this.syncWithin(REFRESH_RESULT_AFTER_MS);
    this.changed(confirmed);
  }

  async send() {
    const moves = this.outbox.toSend(), sentAt = monotonic(), isStarting = this.play === "asked";
    let sheet;
    try {
      const fields = { device: this.outbox.device, moves, hasClues: this.hasClues };
      sheet = await post(isStarting ? "start" : "sync", this.token, fields);
    } catch (error) {
      this.isOffline = true;
      if (isStarting) this.play = "failed"; // it is not tried again, or the clock might start with nobody looking
      if (error instanceof Refusal) {
        this.refusal = error.message;
        this.outbox.remove(moves);
      }
      return [];
    }
    this.isOffline = false;
    this.outbox.remove(moves);
    this.receive(sheet, sentAt);
    if (isStarting || this.hasClues) this.play = null;
    return moves;
  }

  receive(sheet, sentAt) {
    const hadClues = this.hasClues;
    this.sheet = { ...this.sheet, ...sheet }; // the clues are sent only once
    this.squares = [...sheet.letters].flatMap((letter, square) => (letter === BLACK ? [] : [square]));
    this.serverClock.correct(sheet.now, sentAt);
    if (!hadClues && this.hasClues && this.play && sheet.fresh) {
      this.queue({ do: "resume" }); // the timer starts from 0 as the clues are drawn, however slowly they came
      this.syncWithin(0);
      return;
    }
    // While the timer runs, a small difference may be only the network's delay.
    const leeway = sheet.stage === "solving" ? 1 + (monotonic() - sentAt) / 1000 : 0;
    const isAdrift = !this.outbox.moves.length && Math.abs(sheet.seconds - this.timer.seconds) > leeway;
    if (this.hasClues && (!hadClues || isAdrift || this.isOver)) this.timer.set(sheet.seconds, false);
  }

  changed(confirmed = []) {
    this.timer.set(this.timer.seconds, this.stage === "solving");
    this.onChange(confirmed);
  }
}
