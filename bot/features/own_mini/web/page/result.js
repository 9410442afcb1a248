// What follows a solve: the result with the board and Share, and where the time went, with a flag for each clue.

import { Refusal } from "./api.js";
import { showDialog } from "./dialogs.js";
import { $, element, setText } from "./dom.js";
import { formatTime, nameOf, verdict } from "./wording.js";

const FLAG_HINT = "Flag a clue that is wrong, unfair or offensive, and your league will not get it again.";

export class Result {
  flagButtons = new Map(); // by the entry's place

  constructor(solve) {
    this.solve = solve;
    $("share").addEventListener("click", () => this.share());
    $("show-review").addEventListener("click", () => this.showReview());
    $("leave-review").addEventListener("click", () => this.show());
  }

  show() {
    setText($("result-note"), "");
    showDialog($("result"));
    $("result").scrollTop = 0;
  }

  draw() {
    const { sheet } = this.solve, [title, text] = verdict(sheet);
    setText($("result-title"), title);
    setText($("result-text"), text);
    setText($("result-time"), sheet.stage === "solved" ? formatTime(sheet.seconds) : "");
    $("share").hidden = !sheet.review.share;
    this.drawBoard(sheet.review);
    for (const { entry, flagged } of sheet.review.spent) {
      const button = this.flagButtons.get(entry);
      button?.setAttribute("aria-pressed", flagged);
      if (button) setText(button, flagged ? "Flagged" : "Flag");
    }
  }

  drawBoard({ board, others }) {
    const drawn = JSON.stringify([board, others]);
    if (drawn === this.drawnBoard) return;
    this.drawnBoard = drawn;
    const rows = board.map(({ place, name, seconds, note, you }) =>
      element(
        "li",
        { "aria-current": you },
        element("b", {}, place ?? "–"),
        element("span", {}, element("bdi", {}, name), " ", element("small", {}, note)),
        element("b", {}, seconds === null ? "dnf" : formatTime(seconds)),
      ),
    );
    $("standings").replaceChildren(...rows, ...(others ? [element("li", {}, `and ${others} more`)] : []));
  }

  // A phone has a sheet for sharing. Where even the clipboard is barred, the text is shown for copying by hand.
  async share() {
    const text = this.solve.sheet.review.share;
    try {
      if (navigator.share && document.body.classList.contains("touch")) return await navigator.share({ text });
      await navigator.clipboard.writeText(text);
      setText($("result-note"), "Copied. It gives away nothing of the puzzle.");
    } catch (error) {
      if (error.name !== "AbortError") setText($("result-note"), text);
    }
  }

  showReview() {
    const { review, solo } = this.solve.sheet, canFlag = review.canFlag && !solo;
    const longest = Math.max(1, review.spent[0].seconds);
    $("spent").replaceChildren(...review.spent.map((each) => this.makeRow(each, longest, canFlag)));
    setText($("review-note"), canFlag ? FLAG_HINT : "");
    this.draw();
    showDialog($("review"));
  }

  makeRow({ entry: place, seconds }, longest, canFlag) {
    const { entries, solution } = this.solve.sheet, entry = entries[place];
    const answer = entry.squares.map((square) => solution[square]).join("");
    const about = element("span", {}, element("small", {}, `${nameOf(entry)} · ${answer}`), entry.clue);
    const row = element("li", {}, element("b", {}, formatTime(Math.round(seconds))), about);
    row.style.setProperty("--share", `${(100 * seconds) / longest}%`);
    if (canFlag) row.append(this.makeFlagButton(place, entry));
    return row;
  }

  makeFlagButton(place, entry) {
    const button = element("button", { type: "button", "aria-label": `Flag ${nameOf(entry)}` }, "Flag");
    this.flagButtons.set(place, button);
    button.addEventListener("click", async () => {
      try {
        await this.solve.flag(place, button.getAttribute("aria-pressed") !== "true");
      } catch (error) {
        setText($("review-note"), error instanceof Refusal ? error.message : "The bot cannot be reached. Try again.");
        $("review-note").scrollIntoView({ block: "nearest" });
      }
    });
    return button;
  }
}
