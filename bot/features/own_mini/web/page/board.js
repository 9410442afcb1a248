// Draws the grid, the current clue and the lists of clues.

import { $, element, onPress, setText } from "./dom.js";
import { EMPTY } from "./solve.js";
import { nameOf } from "./wording.js";

export class Board {
  // `play` takes a move, which is a function of the cursor.
  constructor(solve, cursor, play) {
    Object.assign(this, { solve, cursor, play });
    const { width, height, slots } = solve.sheet;
    this.cells = Array.from({ length: width * height }, (_, square) => this.makeCell(square));
    const rows = Array.from({ length: height }, (_, row) => this.cells.slice(row * width, (row + 1) * width));
    $("grid").replaceChildren(...rows.map((cells) => element("div", { class: "row", role: "row" }, ...cells)));
    this.clueButtons = new Map(slots.map((slot) => [slot, this.makeClueButton(slot)]));
    $("clue").dataset.longest = slots.map((slot) => slot.clue).sort((a, b) => b.length - a.length)[0];

    // The style sheet sizes the squares from these. Container queries would do without them, but not on iOS 15.
    const setStyle = (name, value) => $("game").style.setProperty(name, value);
    setStyle("--columns", width);
    setStyle("--rows", height);
    const measure = () => {
      setStyle("--room-across", `${$("board").clientWidth}px`);
      setStyle("--room-down", `${$("board").clientHeight}px`);
    };
    new ResizeObserver(measure).observe($("board"));
  }

  makeCell(square) {
    const { width, slots } = this.solve.sheet;
    if (!this.solve.squares.includes(square)) {
      return element("div", { class: "square black", role: "gridcell", "aria-label": "Black square" });
    }
    const number = slots.find((slot) => slot.squares[0] === square)?.number ?? "";
    const cell = element("div", { class: "square", role: "gridcell", "data-number": number });
    cell.style.setProperty("--step", Math.floor(square / width) + (square % width));
    const choose = (cursor) => (square === cursor.square ? cursor.turn() : cursor.moveTo(square));
    return onPress(cell, () => this.play(choose));
  }

  makeClueButton(slot) {
    const button = element("button", {}, element("b", {}, slot.number), element("span", {}, slot.clue));
    button.addEventListener("click", () => this.play((cursor) => cursor.enter(slot)));
    $(slot.direction).append(element("li", {}, button));
    return button;
  }

  focus() {
    this.cells[this.cursor.square].focus({ preventScroll: true });
  }

  draw() {
    const { solve, cursor } = this, current = cursor.slot;
    for (const square of solve.squares) this.drawCell(square, current);
    for (const [slot, button] of this.clueButtons) {
      button.setAttribute("aria-current", slot === current);
      button.classList.toggle("crossing", slot !== current && slot.squares.includes(cursor.square));
      button.classList.toggle("filled", !solve.isOver && !cursor.hasGap(slot));
    }
    if (current !== this.shown) this.showClue(current);
  }

  showClue(slot) {
    this.shown = slot;
    $("clue-name").textContent = nameOf(slot);
    $("clue-label").textContent = slot.number + slot.direction[0].toUpperCase();
    $("clue-text").textContent = slot.clue;
    $("clue").scrollTop = 0;
    this.clueButtons.get(slot).scrollIntoView({ block: "nearest" });
  }

  drawCell(square, current) {
    const { solve, cursor } = this, cell = this.cells[square], slot = cursor.slotAt(square);
    const letter = solve.letterAt(square).replace(EMPTY, "");
    const isWrong = solve.isWrong(square), isRevealed = solve.isRevealed(square);
    const place = `${nameOf(slot)}, letter ${slot.squares.indexOf(square) + 1} of ${slot.squares.length}`;
    const spoken = [letter || "Blank", isWrong && "wrong", isRevealed && "revealed", place];
    setText(cell, letter);
    cell.tabIndex = square === cursor.square ? 0 : -1;
    cell.setAttribute("aria-selected", square === cursor.square);
    cell.setAttribute("aria-label", spoken.filter(Boolean).join(", "));
    cell.classList.toggle("in-word", slot === current);
    cell.classList.toggle("wrong", isWrong);
    cell.classList.toggle("revealed", isRevealed);
  }
}
