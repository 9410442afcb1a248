"""The clue writer: gather many drafts, drop the ill-formed, have the solver try the rest, and choose."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import chain, islice

from models.api import ModelError, Workspace
from models.api.clues import EVERY_SOURCE, Clue, Level, Source, Written
from models.bank import choice
from models.bank import files as bank_files
from models.bank.entries import BankEntry
from models.bank.wordplay import wordplay_clues
from models.clues import drafts, form_filter, installation, slurs
from models.clues.drafts import Draft
from models.clues.endpoint import Endpoint
from models.clues.giveaways import Giveaways
from models.clues.language import LanguageModel
from models.clues.ranking import NEWLY_WRITTEN, Rated, in_order
from models.clues.senses import bank_clues
from models.clues.substance import repeats, rewords
from models.difficulty import solver
from models.lexicon import dictionary
from models.lexicon.answers import grid_form
from models.lexicon.corpus import Corpus
from models.lexicon.dictionary import letters
from models.loading import loaded_once

MOST_SENSES = 3
_FROM_AN_ENTRY = frozenset({Source.MODEL, Source.DICTIONARY})


class Writer:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._dictionary = dictionary.load(workspace)
        self._endpoint = Endpoint(workspace.clue_endpoint) if workspace.clue_endpoint else None
        # Kept so that asking for more clues costs nothing until these run out, and repeats none of the endpoint's.
        self._drafts = lru_cache(maxsize=256)(self._draft)

    def write(
        self, typed: str, count: int, level: Level | None, seed: int, sources: frozenset[Source] = EVERY_SOURCE
    ) -> Written:
        """`typed` is the answer with any spaces that it was given, which wordplay respects."""
        answer = grid_form(typed)
        if sources == {Source.ENDPOINT} and not self._endpoint:
            raise ModelError("No endpoint is set. Name one in FIVEBY_CLUE_API_BASE and FIVEBY_CLUE_API_MODEL.")
        if slurs.is_slur(answer, self._dictionary) and not self._banked(answer):
            return Written(answer, [], slurs.REFUSAL)
        if clues := list(islice(self._best_first(typed, level, seed, sources), count)):
            return Written(answer, clues)
        if self._dictionary.senses(answer) or self._banked(answer):
            return Written(answer, [], "No new clue for that answer seemed fair, and a wrong clue is worse than none.")
        return Written(answer, [], "That answer is not in the dictionary or the bank, and no clue for it seemed fair.")

    def ranked(
        self,
        answer: str,
        level: Level | None,
        seed: int,
        sources: frozenset[Source] = EVERY_SOURCE,
        shown: Sequence[Clue] = (),
    ) -> Iterator[Rated]:
        """Every fair clue that is not the bank's, and that repeats none of `shown`, best first.

        One published clue comes first, since an editor has approved it, unless `shown` has any. The others come last.
        """

        def usable(pool: list[Rated]) -> list[Rated]:
            wanted = (rated for rated in pool if rated.clue.source in sources)
            return [rated for rated in wanted if not any(repeats(rated.clue.text, clue.text) for clue in shown)]

        chosen: list[Rated] = []
        from_corpus = drafts.from_corpus(Corpus(self._workspace.home), answer) if Source.PUBLISHED in sources else ()
        published = usable(self._rate(answer, from_corpus))
        yield from islice(in_order(published, level, chosen), 0 if shown else 1)
        yield from in_order(usable(self.fresh(answer, level, seed, sources)), level, chosen)
        yield from in_order(published, level, chosen)

    def fresh(
        self, answer: str, level: Level | None, seed: int, sources: frozenset[Source] = EVERY_SOURCE
    ) -> list[Rated]:
        """What the model, the endpoint and the rules offer, fair or not."""
        return self._rate(answer, self._drafts(answer, level, seed, sources, self._bank_clues(answer)))

    def _best_first(self, typed: str, level: Level | None, seed: int, sources: frozenset[Source]) -> Iterator[Clue]:
        """The bank's clues lead, and the best newly written one comes no later than second.

        If the bank has none, wordplay follows all the others.
        """
        answer = grid_form(typed)
        banked = choice.clues_for(answer, bank_files.load(self._workspace.home), level, sources)
        clues = chain(banked, (rated.clue for rated in self.ranked(answer, level, seed, sources, banked)))
        passed_over = []
        for place, clue in enumerate(clues):
            if place == 0 or clue.source in NEWLY_WRITTEN:
                yield clue
            else:
                passed_over.append(clue)
            if clue.source in NEWLY_WRITTEN:
                break
        yield from chain(passed_over, clues)
        if Source.DICTIONARY in sources and not banked:
            yield from wordplay_clues(typed, seed)

    def _draft(
        self,
        answer: str,
        level: Level | None,
        seed: int,
        sources: frozenset[Source],
        _banked: object,
    ) -> list[Draft]:
        """`_banked` is part of the cache's key, so that an edit to the operator's words counts at once."""
        if slurs.is_slur(answer, self._dictionary):
            return []
        endpoint = self._endpoint if Source.ENDPOINT in sources else None
        asked = endpoint.ask(answer, seed) if endpoint else None
        meanings = drafts.meanings(answer, self._dictionary, bank_files.load(self._workspace.home))
        chosen, style, chance = meanings[:MOST_SENSES], level or Level.EASY, f"{answer} {seed}"
        found = list(drafts.from_rules(answer, chosen, self._dictionary)) if Source.DICTIONARY in sources else []
        if Source.MODEL in sources and chosen[0].entry:
            found += drafts.from_model(self._model, self._giveaways(answer), chosen, style, chance)
        if asked:
            found += drafts.from_endpoint(asked.clues(), meanings)
        return sorted(found, key=lambda draft: -draft.log_probability)

    def _rate(self, answer: str, found: Iterable[Draft]) -> list[Rated]:
        giveaways, banked, kept = self._giveaways(answer), self._bank_clues(answer), dict[object, Draft]()
        for draft in found:
            polished = replace(draft, text=form_filter.polished(draft.text, draft.meaning.entry))
            key = letters(polished.text), draft.source, id(draft.meaning)
            if key not in kept and self._passes(polished, giveaways, banked):
                kept[key] = polished
        texts = list(dict.fromkeys(each.text for each in kept.values()))
        pairs = [(text, answer) for text in texts]
        judgements = solver.load(self._workspace).judge(pairs, frugal=True) if pairs else []
        judged = {text: judgement for text, judgement in zip(texts, judgements, strict=True) if judgement.judged}
        return [Rated(each, judged[each.text], self._dictionary) for each in kept.values() if each.text in judged]

    def _passes(self, draft: Draft, giveaways: Giveaways, banked: Sequence[str]) -> bool:
        text, entry = draft.text, draft.meaning.entry
        if not form_filter.is_well_formed(text, entry, giveaways, self._dictionary):
            return False
        if draft.source in NEWLY_WRITTEN and any(rewords(text, clue) for clue in banked):
            return False
        return draft.source not in _FROM_AN_ENTRY or form_filter.is_sayable(text, entry, self._dictionary)

    def _banked(self, answer: str) -> BankEntry | None:
        return bank_files.load(self._workspace.home).get(answer)

    def _bank_clues(self, answer: str) -> tuple[str, ...]:
        return tuple(bank_clues(answer, self._dictionary, bank_files.load(self._workspace.home)))

    def _giveaways(self, answer: str) -> Giveaways:
        """The bank knows where a phrase's spaces go."""
        banked = self._banked(answer)
        return Giveaways(banked.spelling if banked else answer, self._dictionary)

    @cached_property
    def _model(self) -> LanguageModel:
        return LanguageModel(self._workspace, installation.read_adapters(self._workspace))


def load(workspace: Workspace) -> Writer:
    """The writer, kept until its weights change."""
    path = installation.adapters_path(workspace)
    return _load(workspace, path.stat().st_mtime_ns if path.exists() else 0)


@loaded_once
def _load(workspace: Workspace, _weights_changed_at: int) -> Writer:
    return Writer(workspace)
