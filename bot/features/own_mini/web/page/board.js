// Draws the grid, the current clue and the lists of clues.

import { $, element, onPress, setText } from "./dom.js";
import { EMPTY } from "./solve.js";
import { nameOf } from "./wording.js";

const MINI = 5, MOST_UNZOOMED = 9; // squares on a side
const SMALLEST_TAP_PX = 22;

export class Board {
  // `play` takes a move, which is a function of the cursor.
  constructor(solve, cursor, play) {
    Object.assign(this, { solve, cursor, play });
    const { width, height, entries } = solve.sheet;
    this.isLarge = Math.max(width, height) > MOST_UNZOOMED;
    document.body.classList.toggle("large", this.isLarge);
    document.body.classList.toggle("mini", Math.max(width, height) <= MINI);
    this.cells = Array.from({ length: width * height }, (_, square) => this.makeCell(square));
    const rows = Array.from({ length: height }, (_, row) => this.cells.slice(row * width, (row + 1) * width));
    $("grid").replaceChildren(...rows.map((cells) => element("div", { class: "row", role: "row" }, ...cells)));
    this.clueButtons = new Map(entries.map((entry) => [entry, this.makeClueButton(entry)]));
    $("clue").dataset.longest = entries.map((entry) => entry.clue).sort((a, b) => b.length - a.length)[0];

    // The style sheet sizes the squares from these. Container queries would do without them, but not on iOS 15.
    const setStyle = (name, value) => $("game").style.setProperty(name, value);
    setStyle("--columns", width);
    setStyle("--rows", height);
    const measure = () => {
      setStyle("--room-across", `${$("board").clientWidth}px`);
      setStyle("--room-down", `${$("board").clientHeight}px`);
      this.follow();
    };
    new ResizeObserver(measure).observe($("board"));

    const side = Math.min($("board").clientWidth / width, $("board").clientHeight / height);
    this.zoom(this.isLarge && side < SMALLEST_TAP_PX && document.body.classList.contains("touch"));
    $("zoom").addEventListener("change", () => this.zoom($("zoom").checked));
  }

  zoom(isOn) {
    $("zoom").checked = isOn;
    $("board").classList.toggle("zoomed", isOn);
    this.follow();
  }

  // Scrolls a zoomed grid to show as much of the current word as it can, and always the cursor.
  follow() {
    if (!$("zoom").checked) return;
    const { square, entry: { squares } } = this.cursor;
    for (const shown of [squares.at(-1), squares[0], square]) {
      this.cells[shown].scrollIntoView({ block: "nearest", inline: "nearest" });
    }
  }

  // A phone held upright has room for the lists only in place of the grid and the keyboard.
  showLists(isShown) {
    document.body.classList.toggle("listing", isShown);
    $("show-lists").setAttribute("aria-pressed", isShown);
    if (isShown) this.scrollLists("center");
  }

  makeCell(square) {
    const { width, entries, circled, bars } = this.solve.sheet;
    if (!this.solve.squares.includes(square)) {
      return element("div", { class: "square black", role: "gridcell", "aria-label": "Black square" });
    }
    const number = entries.find((entry) => entry.squares[0] === square)?.number ?? "";
    const cell = element("div", { class: "square", role: "gridcell", "data-number": number });
    cell.style.setProperty("--step", Math.floor(square / width) + (square % width));
    cell.classList.toggle("circled", circled.includes(square));
    cell.classList.toggle("bar-right", bars.across.includes(square));
    cell.classList.toggle("bar-below", bars.down.includes(square));
    const choose = () => this.play((cursor) => (square === cursor.square ? cursor.turn() : cursor.moveTo(square)));
    if (!this.isLarge) return onPress(cell, choose);
    cell.addEventListener("click", choose); // not on a press, which may begin a drag of the zoomed grid
    return cell;
  }

  makeClueButton(entry) {
    const button = element("button", {}, element("b", {}, entry.number), element("span", {}, entry.clue));
    button.addEventListener("click", () => {
      this.showLists(false);
      this.play((cursor) => cursor.enter(entry));
    });
    $(entry.direction).append(element("li", {}, button));
    return button;
  }

  focus() {
    this.cells[this.cursor.square].focus({ preventScroll: true });
  }

  draw() {
    const { solve, cursor } = this, current = cursor.entry;
    for (const square of solve.squares) this.drawCell(square, current);
    for (const [entry, button] of this.clueButtons) {
      button.setAttribute("aria-current", entry === current);
      button.classList.toggle("crossing", entry !== current && entry.squares.includes(cursor.square));
      button.classList.toggle("filled", !solve.isOver && !cursor.hasGap(entry));
    }
    if (current !== this.shown) this.showClue(current);
    const place = `${cursor.square} ${cursor.direction}`;
    if (place === this.followed) return; // so that the solver can scroll away from it
    this.followed = place;
    this.follow();
    this.scrollLists("nearest");
  }

  showClue(entry) {
    this.shown = entry;
    $("clue-name").textContent = nameOf(entry);
    $("clue-label").textContent = entry.number + entry.direction[0].toUpperCase();
    $("clue-text").textContent = entry.clue;
    $("clue").scrollTop = 0;
  }

  scrollLists(block) {
    const { cursor } = this, shown = this.isLarge ? cursor.entriesAt.get(cursor.square) : [cursor.entry];
    for (const entry of shown) this.clueButtons.get(entry).scrollIntoView({ block });
  }

  drawCell(square, current) {
    const { solve, cursor } = this, cell = this.cells[square], entry = cursor.entryAt(square);
    const letter = solve.letterAt(square).replace(EMPTY, "");
    const isWrong = solve.isWrong(square), isRevealed = solve.isRevealed(square);
    const place = `${nameOf(entry)}, letter ${entry.squares.indexOf(square) + 1} of ${entry.squares.length}`;
    const isCircled = cell.classList.contains("circled");
    const spoken = [letter || "Blank", isWrong && "wrong", isRevealed && "revealed", isCircled && "circled", place];
    const state = [...spoken, square === cursor.square, entry === current].join();
    if (state === cell.drawnState) return; // a key changes few of a large grid's squares
    cell.drawnState = state;
    setText(cell, letter);
    cell.tabIndex = square === cursor.square ? 0 : -1;
    cell.setAttribute("aria-selected", square === cursor.square);
    cell.setAttribute("aria-label", spoken.filter(Boolean).join(", "));
    cell.classList.toggle("in-word", entry === current);
    cell.classList.toggle("wrong", isWrong);
    cell.classList.toggle("revealed", isRevealed);
  }
}
