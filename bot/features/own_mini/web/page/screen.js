// Shows a solve as it now stands: the cover or the game, the timer, the status line and the result.

import { Board } from "./board.js";
import { Cursor } from "./cursor.js";
import { openDialog } from "./dialogs.js";
import { $, setText } from "./dom.js";
import { Result } from "./result.js";
import { settings } from "./settings.js";
import { checkResult, coverText, formatTime, statusText, subtitle } from "./wording.js";

const NOTICE_MS = 4000, RIPPLE_MS = 750, TICK_MS = 100;

export class Screen {
  notice = "";
  stage = undefined; // as last drawn

  constructor(solve) {
    this.solve = solve;
    this.result = new Result(solve);
    setInterval(() => this.drawTimer(), TICK_MS);
  }

  // Makes a move, which is a function of the cursor, and gives the keys back to the grid.
  play = (move = () => {}) => {
    if ($("game").hidden) return;
    move(this.cursor);
    this.draw();
    this.board.focus();
  };

  notify(text) {
    this.notice = text;
    clearTimeout(this.noticeTimeout);
    if (text) this.noticeTimeout = setTimeout(() => this.notify(""), NOTICE_MS);
    this.draw();
  }

  // `confirmed` are the moves that the server has just carried out.
  update(confirmed) {
    const { solve } = this, before = this.stage, wasCovered = $("game").hidden;
    const isCovered = Boolean(solve.refusal) || !solve.hasClues || solve.stage === "paused";
    this.stage = solve.stage;
    $("cover").hidden = !isCovered;
    $("game").hidden = isCovered;
    document.body.classList.toggle("practice", solve.sheet?.kind === "practice");
    document.body.classList.toggle("over", solve.isOver);
    if (isCovered) return this.drawCover();

    this.cursor ??= new Cursor(solve, settings);
    this.board ??= new Board(solve, this.cursor, this.play);
    if (wasCovered) this.play();
    else this.draw();
    this.reportCheck(confirmed);
    if (solve.isOver && before !== solve.stage) this.finish(before === "solving" && solve.stage === "solved");
  }

  draw() {
    const { sheet } = this.solve;
    this.board.draw();
    this.drawTimer();
    setText($("date"), subtitle(sheet, "short"));
    setText($("notes-text"), sheet.notes);
    $("show-notes").hidden = !sheet.notes;
    setText($("status"), statusText(this.solve, this.notice));
    if (this.solve.isOver) this.result.draw();
  }

  drawTimer() {
    setText($("timer"), formatTime(this.solve.timer.seconds));
  }

  drawCover() {
    const { sheet, stage, refusal } = this.solve;
    openDialog()?.close();
    setText($("cover-text"), coverText(this.solve));
    setText($("cover-date"), sheet ? subtitle(sheet, "long") : "");
    setText($("name"), sheet?.name ?? "");
    $("cover-name").hidden = !sheet?.name || sheet.solo;
    setText($("cover-notes"), sheet?.notes ?? "");
    $("cover-notes").hidden = !sheet?.notes || stage !== "waiting";
    for (const [button, shownAt] of [[$("start"), "waiting"], [$("resume"), "paused"]]) {
      const wasHidden = button.hidden;
      button.hidden = Boolean(refusal) || stage !== shownAt;
      if (wasHidden && !button.hidden) button.focus({ focusVisible: false });
    }
  }

  // A check that was followed by more typing in its squares no longer describes them, so only its marks are shown.
  reportCheck(confirmed) {
    const check = confirmed.filter((move) => move.do === "check").at(-1);
    if (!check || this.solve.isOver) return;
    const isSince = (move) => move.at > check.at && check.squares.includes(move.square);
    if (![...confirmed, ...this.solve.outbox.moves].some(isSince)) this.notify(checkResult(this.solve, check.squares));
  }

  finish(isCelebrating) {
    openDialog()?.close();
    this.notify("");
    $("game").classList.toggle("solved", isCelebrating);
    const ripples = $("grid").getAnimations({ subtree: true }).length > 0; // not if the device asks for less motion
    setTimeout(() => this.result.show(), ripples ? RIPPLE_MS : 0);
  }
}
