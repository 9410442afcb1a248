"""The word that a puzzle is built around, which the bank may not have."""

import random

from models.api import ModelError
from models.api.clues import Level
from models.api.construction import LARGE
from models.bank.entries import MAX_CLUE_CHARACTERS, SCORES, BankEntry
from models.bank.files import Bank
from models.clues.wording import words
from models.construction.words import SHORTEST, FillWord
from models.lexicon.answers import read_answer


def guest_word(typed: str, clue: str | None, size: int, bank: Bank, chance: random.Random) -> FillWord:
    answer = read_answer(typed)
    if not answer.isalpha() or not SHORTEST <= len(answer) <= LARGE:
        raise ModelError(f"A {size}x{size} takes {SHORTEST} to {size} letters and no digits, so {answer} does not fit.")
    if len(answer) > size:
        raise ModelError(f"{answer} is too long for a {size}x{size}. It needs a {LARGE}x{LARGE}, as Saturday's is.")
    # One that the bank lacks counts as obscure, so that only well-known words cross it.
    entry = bank.get(answer) or BankEntry(answer, answer.lower(), SCORES[0], {Level.EASY: _anagram(answer, chance)})
    return FillWord.of(entry) if clue is None else FillWord.of(entry).clued(_read_clue(clue, answer))


def _anagram(answer: str, chance: random.Random) -> str:
    mixed = sorted(answer, key=lambda _: chance.random())
    if mixed == list(answer):
        mixed.append(mixed.pop(0))
    return f"Our mystery guest, if you unscramble {'-'.join(mixed)}"


def _read_clue(typed: str, answer: str) -> str:
    clue = " ".join(typed.split())
    if not 0 < len(clue) <= MAX_CLUE_CHARACTERS or not clue.isprintable():
        raise ModelError(f"A clue needs 1 to {MAX_CLUE_CHARACTERS} printable characters.")
    if answer.lower() in words(clue):
        raise ModelError("That clue holds its own answer.")
    return clue
