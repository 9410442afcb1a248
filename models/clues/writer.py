"""The clue writer: gather many candidates, drop the ill-formed, have the solver try the rest, and choose."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import islice

import torch
from wordfreq import top_n_list

from models.api import Workspace
from models.api.clues import Level, Source, Written
from models.clues import candidates, craft, installation, slurs
from models.clues.candidates import Candidate
from models.clues.giveaways import Giveaways
from models.clues.language import LanguageModel
from models.clues.ranking import Rated, in_order
from models.difficulty import solver
from models.lexicon import dictionary
from models.lexicon.corpus import Corpus
from models.lexicon.dictionary import letters
from models.lexicon.inflection import Form
from models.loading import loaded_once

SENSES_IN_A_ROUND = 3
ROUNDS = 2  # the second runs only if the first yields too few clues
QUIZ_RANKS = slice(400, 12_000)  # among English words by frequency
QUIZ_LETTERS = range(4, 9)
# Only three words in ten yield an easy quiz. This many all fail once in 40,000 times, and fit the bot's deadline.
QUIZ_TRIES = 30
QUIZ_FAIRNESS = 0.85
QUIZ_SOLVER_RANK = {None: 2, Level.EASY: 1, Level.MEDIUM: 3, Level.HARD: 10}


class Writer:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._dictionary = dictionary.load(workspace)
        # Kept so that asking for more clues costs nothing until these run out.
        self._drafts = lru_cache(maxsize=32)(self._draft)

    def write(self, answer: str, count: int, level: Level | None, seed: int) -> Written:
        """`answer` is in grid form."""
        if slurs.is_slur(answer, self._dictionary):
            return Written(answer, [], "That word can be a slur or an obscenity, so it gets no clue.")
        if clues := [rated.clue for rated in islice(self.ranked(answer, level, seed), count)]:
            return Written(answer, clues)
        if self._dictionary.senses(answer):
            return Written(answer, [], "No clue for that answer seemed fair, and a wrong clue is worse than none.")
        return Written(answer, [], "That answer is not in the dictionary, and no clue for it seemed fair.")

    def pick(self, seed: int, level: Level | None, avoid: frozenset[str]) -> Written | None:
        """A familiar word with a clue that is new, very likely fair, and solvable."""
        for answer in islice((word for word in self._familiar_words(seed) if word not in avoid), QUIZ_TRIES):
            for rated in in_order(self.fresh(answer, level, seed, 0), level, []):
                solvable = rated.judgement.rank <= QUIZ_SOLVER_RANK[level]
                if solvable and rated.fairness >= QUIZ_FAIRNESS and rated.clue.source is Source.MODEL:
                    return Written(answer, [rated.clue])
        return None

    def ranked(self, answer: str, level: Level | None, seed: int) -> Iterator[Rated]:
        """Every fair clue, best first. A later source is tried only when the one before has run out."""
        chosen: list[Rated] = []
        for round_number in range(ROUNDS):
            yield from in_order(self.fresh(answer, level, seed, round_number), level, chosen)
        yield from in_order(
            self._rate(answer, candidates.from_corpus(Corpus(self._workspace.home), answer)), level, chosen
        )
        if not chosen:
            yield from islice(
                in_order(self._rate(answer, candidates.from_letters(answer, self._dictionary)), level, chosen), 1
            )

    def fresh(self, answer: str, level: Level | None, seed: int, round_number: int) -> list[Rated]:
        """What the model and the rules offer, fair or not."""
        return self._rate(answer, self._drafts(answer, level, seed, round_number))

    def _draft(self, answer: str, level: Level | None, seed: int, round_number: int) -> list[Candidate]:
        meanings = candidates.meanings(answer, self._dictionary)
        start = round_number * SENSES_IN_A_ROUND
        chosen = meanings[start : start + SENSES_IN_A_ROUND] or meanings[:SENSES_IN_A_ROUND]
        style, chance = level or (Level.EASY, Level.HARD)[round_number], f"{answer} {seed} {round_number}"
        drafts = [
            *candidates.from_model(self._model, Giveaways(answer, self._dictionary), chosen, style, chance),
            *candidates.from_rules(answer, chosen, self._dictionary),
        ]
        return sorted(drafts, key=lambda draft: -draft.log_probability)

    def _rate(self, answer: str, drafts: Iterable[Candidate]) -> list[Rated]:
        giveaways, kept = Giveaways(answer, self._dictionary), dict[object, Candidate]()
        for draft in drafts:
            text = craft.polished(draft.text, draft.meaning.entry)
            key = letters(text), draft.source, id(draft.meaning)
            if key not in kept and craft.is_well_formed(text, draft.meaning.entry, giveaways, self._dictionary):
                kept[key] = replace(draft, text=text)
        judgements = solver.load(self._workspace).judge([(each.text, answer) for each in kept.values()])
        return [Rated(*pair) for pair in zip(kept.values(), judgements, strict=True) if pair[1].judged]

    def _familiar_words(self, seed: int) -> Iterator[str]:
        words = top_n_list("en", QUIZ_RANKS.stop)[QUIZ_RANKS]
        for word in random.Random(seed).sample(words, len(words)):
            senses = self._dictionary.senses(word) if len(word) in QUIZ_LETTERS and word.isalpha() else []
            plain = all(sense.form is Form.BASE and sense.lemma == word for sense in senses)
            if plain and any(sense.count for sense in senses) and slurs.is_harmless(word, self._dictionary):
                yield word.upper()

    @cached_property
    def _model(self) -> LanguageModel:
        adapters = installation.read_adapters(self._workspace)
        tensors = {name: torch.from_numpy(array) for name, array in adapters.items()}
        return LanguageModel.for_writing(installation.base_model(self._workspace).locate(), tensors)


def load(workspace: Workspace) -> Writer:
    """The writer, kept until its weights change."""
    path = installation.adapters_path(workspace)
    return _load(workspace, path.stat().st_mtime_ns if path.exists() else 0)


@loaded_once
def _load(workspace: Workspace, _weights_changed_at: int) -> Writer:
    return Writer(workspace)
