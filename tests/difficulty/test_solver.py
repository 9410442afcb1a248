"""The shipped weights, on clues written for these tests."""

import math
import tracemalloc
from dataclasses import replace

import pytest
import torch

from models.difficulty import reader, weights
from models.difficulty.answer_inputs import NO_MEMORY, AnswerInputs, describe_answers
from models.difficulty.candidates import TRAITS
from models.difficulty.encoder import Encoder
from models.difficulty.evidence import CONTEXT, FEATURES, SHORTLIST
from models.difficulty.mixer import Mixer
from models.difficulty.network import Network
from models.difficulty.old_formats import widened
from models.difficulty.pieces import CLUE_PIECES, GLOSS_PIECES, locate_encoder
from models.difficulty.puzzles import rate, try_entries
from models.difficulty.solver import load
from models.difficulty.training import written
from models.lexicon.clues import Clue, CluedAnswer, ClueSet
from models.lexicon.corpus import Corpus
from models.lexicon.puzzle_files import parse_puzzle
from tests.lexicon import puzzle_samples as samples

PLAIN = {
    "Yellow citrus fruit that is very sour": "LEMON",
    "Capital of France": "PARIS",
    "Big cat with orange fur and black stripes": "TIGER",
    "Frozen water in a glass": "ICE",
    "“Moby-Dick” creature": "WHALE",
    "Sri ___, island country": "LANKA",
}
SLY = {
    "One that keeps the garage in business?": "LEMON",
    "He made an apple-based judgment": "PARIS",
    "Paper follower, sometimes": "TIGER",
    "Rocks that won't last long?": "ICE",
    "Big spender on the Strip": "WHALE",
}
CLUES = ["Wild", "Café ___ lait, for one", "", "Tame"]


def test_the_encoder_computes_what_the_library_does(workspace):
    from transformers import BertModel

    folder = locate_encoder(workspace)
    encoder, reference = Encoder(folder, torch.float32), BertModel.from_pretrained(folder)
    pieces = torch.from_numpy(encoder.splitter.split(CLUES, CLUE_PIECES))
    for row, ours in zip(pieces, encoder.encode(pieces), strict=True):
        framed = torch.tensor([[encoder.splitter.start, *row[row > 0], encoder.splitter.end]])
        assert torch.cosine_similarity(ours, reference(framed).last_hidden_state[0].mean(0), 0) > 0.995


def filled(module, arrays):
    module.load_state_dict({name: torch.tensor(values) for name, values in arrays.items()})
    return module.requires_grad_(False)


def test_the_converted_networks_compute_what_torch_does(workspace, solver):
    stored, served = weights.read(weights.SHIPPED), solver.guesser.networks
    small, encoder = stored.network, Encoder(locate_encoder(workspace), torch.float32)
    network = filled(Network(encoder.vocabulary, encoder.width, served.memories), weights.expand(small))
    mixer, split = filled(Mixer(), stored.mixer), encoder.splitter.split

    def assert_close(ours, theirs):
        torch.testing.assert_close(torch.tensor(ours), theirs, atol=1e-3, rtol=1e-3)

    pieces = torch.from_numpy(split(CLUES, CLUE_PIECES))
    encoded = encoder.encode(pieces, network.adapters)
    readings = torch.stack([network.bag_reading(pieces), network.deep_reading(encoded)], 1)
    for ours, theirs in zip(served.read(CLUES), (encoded, readings), strict=True):
        assert_close(ours, theirs)

    answers = describe_answers(encoder.splitter, ["add to", "owl"], split(["", "bird"], GLOSS_PIECES), [NO_MEMORY, 9])
    vectors = network.answers(AnswerInputs(*map(torch.from_numpy, answers)))
    assert_close(served.answers(answers), vectors)
    halves, traits = vectors.half(), torch.rand(2, TRAITS)
    assert_close(served.lateness(encoded[0].numpy(), halves[0].numpy()), network.lateness(encoded[:1], vectors[:1])[0])
    assert_close(served.sift(readings.numpy(), halves.numpy(), traits.numpy()), mixer.sift(readings, halves, traits))
    inputs = torch.rand(2, SHORTLIST, FEATURES), torch.rand(2, CONTEXT)
    assert_close(served.mix(*(each.numpy() for each in inputs)), mixer(*inputs))


def test_plain_clues_are_solved_with_no_corpus(solver):
    solutions = solver.solve([(clue, "?" * len(answer)) for clue, answer in PLAIN.items()])
    for solution, answer in zip(solutions, PLAIN.values(), strict=True):
        chances = [candidate.probability for candidate in solution.candidates]
        assert answer in [candidate.answer for candidate in solution.candidates[:3]]
        assert len(chances) == 10
        assert chances == sorted(chances, reverse=True)
        assert sum(chances) < 1


@pytest.mark.parametrize(("clue", "answer"), [("Capital of Japan", "TOKYO"), ("Capital of France", "PARIS")])
def test_the_dictionarys_own_phrase_is_believed(solver, clue, answer):
    [solution] = solver.solve([(clue, "5")])
    assert solution.candidates[0].answer == answer


def test_an_answers_sly_clue_is_harder_than_its_plain_one(solver):
    pairs = list(zip(solver.judge([*PLAIN.items()]), solver.judge([*SLY.items()]), strict=False))
    assert all(plain.hardness < sly.hardness for plain, sly in pairs)
    # The model may see through one of the puns, and the verdict then rests on the wording.
    assert sum(plain.probability > sly.probability for plain, sly in pairs) >= len(pairs) - 1


def test_the_numbers_obey_the_formulas_and_agree_with_solving(solver):
    [clue], [solution] = solver.judge([("Wild", "feral")]), solver.solve([("Wild", "5")])
    assert 0 < clue.i < clue.n
    assert clue.map == pytest.approx((clue.alpha + clue.i - 1) / (clue.alpha + clue.beta + clue.n - 2))
    assert clue.ml == (clue.i + 1) / (clue.n + 1)
    assert clue.surprisal_bits == pytest.approx(-math.log2(clue.map))
    assert 0 < clue.clue_bits < clue.structure_bits == math.log2(solution.fitting)
    assert solution.candidates[clue.rank - 1].answer == "FERAL"
    assert solution.candidates[clue.rank - 1].probability == pytest.approx(clue.map, rel=1e-3)


def test_a_thorough_reading_moves_chances_and_they_still_sum_to_one(solver):
    pair = ("Place to keep milk cold", "FRIDGE")
    quick, thorough = (next(solver.assess([pair], thorough))[1].attempt for thorough in (False, True))
    spread = thorough.guess.distribution
    assert spread.probabilities.sum() + spread.outside == pytest.approx(1, abs=1e-4)
    assert 0 < (spread.prior != quick.guess.distribution.prior).sum() <= reader.RESCORED + reader.PROPOSALS

    clue, solution = solver.review(*pair).judgement, solver.solve_one(pair[0], "6")
    assert clue.thorough
    assert clue.map == pytest.approx((clue.alpha + clue.i - 1) / (clue.alpha + clue.beta + clue.n - 2))
    assert solution.candidates[clue.rank - 1].probability == pytest.approx(clue.map, rel=0.02)


@pytest.mark.parametrize("thorough", [False, True])
def test_an_answer_that_has_nothing_to_do_with_its_clue_is_doubted(solver, thorough):
    pairs = [("Big cat with orange fur", answer) for answer in ("TIGER", "SPOON", "ZQXVW")]
    right, wrong, unknown = solver.judge(pairs, thorough=thorough)
    assert (right.plausible, wrong.plausible, wrong.listed, unknown.listed) == (True, False, True, False)


def test_a_mixer_from_before_the_bank_gives_what_it_gave():
    torch.manual_seed(0)
    new_features = [12, 13, *range(29, FEATURES)]
    old_inputs = [at for at in range(FEATURES + 11) if at not in new_features]
    current = Mixer().requires_grad_(False)
    current.reweigh[0].weight[:, [*new_features, -1]] = current.remainder[0].weight[:, -1] = 0
    arrays = {name: values.numpy() for name, values in current.state_dict().items()}
    old = arrays | {
        "trait_weights": arrays["trait_weights"][:9],
        "reweigh.0.weight": arrays["reweigh.0.weight"][:, old_inputs],
        "remainder.0.weight": arrays["remainder.0.weight"][:, :11],
    }
    inputs = torch.randn(2, SHORTLIST, FEATURES), torch.randn(2, CONTEXT)
    torch.testing.assert_close(filled(Mixer(), widened(old))(*inputs), current(*inputs))


def test_a_rating_points_out_weak_fill_and_giveaways(solver):
    clues = {"ESNE": "Serf of old", "LEMON": "Sour fruit", "TIGER": "Tiger cub's parent", "PIE": "Lemon meringue ___"}
    rating = rate(
        solver, ClueSet("", [CluedAnswer(f"{at}A", clue, answer) for at, (answer, clue) in enumerate(clues.items())])
    )
    assert [entry.answer for entry in rating.entries] == list(clues)
    assert [remark.answer for remark in rating.weak_fill] == ["ESNE"]
    assert [(each.answer, each.note) for each in rating.giveaways] == [
        ("TIGER", "in its own clue"),
        ("LEMON", "in the clue for 3A"),
    ]


def test_known_letters_narrow_the_field(solver):
    bare, some, every = solver.judge([("Wild", "feral")] * 3, ["", "F???L", "FERAL"])
    assert bare.map < some.map < every.map == pytest.approx(1)
    assert bare.fitting > 100 > some.fitting > every.fitting == 1
    assert bare.hardness > some.hardness
    assert all(rival.answer[0] + rival.answer[4] == "FL" for rival in some.rivals)


def test_a_clue_that_points_firmly_elsewhere_misleads(solver):
    wrong, right = solver.judge([("City with the Eiffel Tower", answer) for answer in ("LYONS", "PARIS")])
    assert (wrong.misleading, right.misleading, wrong.rivals[0].answer) == (True, False, "PARIS")
    assert wrong.clue_bits > 9
    assert wrong.surprisal_bits > 4


def test_an_unlisted_answer_is_likelier_when_its_words_suit_the_clue(solver):
    suited, unsuited, long = solver.judge([("Crimson dog", "red pug"), ("Tax form", "red pug"), ("Noise", "z" * 40)])
    assert not any(clue.listed for clue in (suited, unsuited, long))
    assert 0 < unsuited.map < suited.map < 0.1
    assert long.judged
    assert 0 < long.map <= 1


def test_bad_input_keeps_its_place_with_a_reason(solver):
    pairs = [("See 4-Down", "ICE"), ("Cold", "?!"), ("Hot drink", "tea"), ("", "ICE"), ("x" * 1001, "ICE")]
    found = solver.judge(pairs)
    assert [clue.judged for clue in found] == [False, False, True, False, False]
    assert all(clue.reason and 0 < clue.map <= 1 for clue in found if not clue.judged)
    assert [len(s.candidates) for s in solver.solve([("Cold", "%"), ("Cold", "QQQ"), ("Cold", "ICY")])] == [0, 0, 1]


def test_a_length_first_used_for_one_clue_serves_a_table_alike(workspace):
    pair = ("Large reptile of the Nile", "CROCODILE")
    alone = load(workspace).review(*pair, thorough=False).judgement
    among, _ = load(workspace).judge([pair, ("Florida reptile", "ALLIGATOR")])
    assert among.surprisal_bits == pytest.approx(alone.surprisal_bits, abs=0.2)
    assert among.hardness == pytest.approx(alone.hardness, abs=0.1)


def test_a_warm_model_learns_from_clues_added_meanwhile(workspace):
    pair = ("Office cat at the mill", "ZORBO")
    [before] = load(workspace).judge([pair])
    Corpus(workspace.home).add(Clue("ZORBO", pair[0], issue=str(year)) for year in range(3))
    [after] = load(workspace).judge([pair])
    assert (before.i, before.published, after.i, after.published) == (0, 0, 3, 3)
    assert after.rank == 1 < before.rank


def test_a_tried_entry_keeps_no_array_of_every_word(solver):
    """The largest puzzle holds nearly a thousand entries at once."""
    puzzle = ClueSet("", [replace(parse_puzzle(samples.as_puz(), "sample.puz").entries[0], answer="LANTERN")] * 20)
    try_entries(solver, puzzle)  # loads the words
    tracemalloc.start()
    tried = try_entries(solver, puzzle)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held / len(tried) < len(solver.guesser.candidates(7).answers) / 2


def test_crossings_take_away_most_of_a_puzzles_bits(solver):
    puzzle = parse_puzzle(samples.as_puz(), "sample.puz")
    rating = rate(solver, puzzle)
    clues = solver.judge([(entry.clue, entry.answer) for entry in puzzle.entries])
    assert rating.independent_bits == pytest.approx(sum(clue.surprisal_bits for clue in clues), rel=0.01)
    assert rating.map == pytest.approx(2 ** (-rating.independent_bits / 8))
    assert 0 < rating.crossing_bits < rating.independent_bits / 2
    assert rating.hardest[0].hardness == pytest.approx(max(clue.hardness for clue in clues), abs=0.02)

    apart = [
        replace(e, squares=tuple(((at, i), c) for i, c in enumerate(e.answer))) for at, e in enumerate(puzzle.entries)
    ]
    assert rate(solver, ClueSet("", apart)).crossing_bits == pytest.approx(rating.independent_bits)


@pytest.mark.parametrize("copies", [2, 15])
def test_sly_clues_make_a_puzzle_of_either_size_harder(solver, copies):
    plain, sly = (
        rate(solver, ClueSet("", [CluedAnswer("", *pair) for pair in [*c.items()][:5] * copies])) for c in (PLAIN, SLY)
    )
    assert plain.level == "easy"
    assert plain.hardness < sly.hardness
    assert (sly.time_factor is not None) == (copies == 2)
    assert sly.crossing_bits is None


def test_a_puzzle_of_pointers_is_not_rated(solver):
    assert not rate(solver, ClueSet("", [CluedAnswer("1-Across", "See 1-Down", "ICE")])).judged


def test_a_frugal_rating_is_the_same_and_keeps_only_the_latest_length(solver):
    clues = {"PUPPY": "Baby dog", "KITTEN": "Baby cat", "UMBRELLA": "Rainy-day gear"}
    puzzle = ClueSet("", [CluedAnswer(f"{at}A", clue, answer) for at, (answer, clue) in enumerate(clues.items(), 1)])
    rating, kept = rate(solver, puzzle), {length: solver.guesser.candidates(length) for length in (5, 6, 8)}
    assert rate(solver, puzzle, frugal=True) == rating
    assert [length for length, before in kept.items() if solver.guesser.candidates(length) is before] == [8]


@pytest.mark.parametrize(
    ("clue", "lead_in"), [("“Long time no ____!”", "Long time no"), ("___ and proper", ""), ("Baby dog", "")]
)
def test_the_second_reader_writes_the_words_before_a_blank(clue, lead_in):
    assert reader.lead_in(clue) == lead_in


def test_the_second_reader_completes_a_phrase_that_it_was_not_taught(solver):
    assert "HATCH" not in {entry.answer for entry in written.everyday()[0]}
    clue = "Don't count your chickens before they ___"
    [quick] = solver.judge([(clue, "HATCH")])
    thorough = solver.review(clue, "HATCH").judgement
    assert thorough.rank == 1 < quick.rank
    assert thorough.hardness < quick.hardness
