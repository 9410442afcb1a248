"""The thorough reading, on clues that were model-written after the shipped weights were final.

    python -m benchmarks.difficulty.fresh

Nothing may be tuned to them. It uses the corpus in FIVEBY_HOME.
"""

from pathlib import Path
from statistics import mean

from bot.config import load_settings
from models.difficulty import solver
from models.lexicon.tables import read_rows


def main() -> None:
    model = solver.load(load_settings().workspace)
    every = list(read_rows(Path(__file__).with_name("fresh_clues.tsv"), ("kind", "clue", "answer", "near_miss")))
    for kind in dict.fromkeys(row["kind"] for row in every):
        rows = [row for row in every if row["kind"] == kind]
        right = model.judge([(row["clue"], row["answer"]) for row in rows], thorough=True)
        figures = {
            "first guess": mean(each.rank == 1 for each in right),
            "called easy": mean(each.level == "easy" for each in right),
            "doubted": mean(not each.plausible for each in right),
        }
        if wrong := model.judge([(row["clue"], row["near_miss"]) for row in rows if row["near_miss"]], thorough=True):
            named = [miss.meant == hit.answer for miss, hit in zip(wrong, right, strict=True) if miss.meant]
            figures["near misses doubted"] = mean(not each.plausible for each in wrong)
            print(f"{kind}: a word is named for {len(named)} near misses, and it is the clue's answer for {sum(named)}")
        print(f"{kind}, {len(rows)} clues:", ", ".join(f"{name} {share:.0%}" for name, share in figures.items()))


if __name__ == "__main__":
    main()
