"""The torch model of how well an answer suits a clue: clues and answers become unit vectors in one space.

A clue gets two vectors, called readings. The bag reading averages its tokens' embeddings, and is cheap enough to train
on every clue several times over. The deep reading comes from the pretrained encoder, and knows word order and more of
the world. An answer's vector is built from its spelling and its definitions, so that any word has one. The commoner
answers add a learned embedding of their own, called a memory.
"""

import zlib
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from models.difficulty.encoder import new_adapters
from models.difficulty.pieces import PAD, SPELLING_PIECES, Splitter

WIDTH = 256
SHAPES = 1024
NO_MEMORY = -1


@dataclass(frozen=True)
class Answers:
    """What the network is told about some answers, a row for each."""

    spelling: Tensor  # [answers, SPELLING_PIECES]
    gloss: Tensor  # [answers, GLOSS_PIECES]
    shapes: Tensor  # [answers, 4]: endings, which mark number and tense, and the count of words
    memory: Tensor  # [answers]: a row of `Network.memories`, or NO_MEMORY

    @classmethod
    def describe(cls, splitter: Splitter, spellings: list[str], gloss: Tensor, memory: list[int]) -> "Answers":
        shapes = [[zlib.crc32(shape.encode()) % SHAPES for shape in _shapes(spelling)] for spelling in spellings]
        pieces = torch.from_numpy(splitter.split(spellings, SPELLING_PIECES))
        return cls(pieces, gloss, torch.tensor(shapes).view(-1, 4), torch.tensor(memory, dtype=torch.long))

    def take(self, rows: Tensor) -> "Answers":
        return Answers(self.spelling[rows], self.gloss[rows], self.shapes[rows], self.memory[rows])


def _shapes(spelling: str) -> tuple[str, ...]:
    first, *others = spelling.split(" ")
    return f"-{spelling[-1:]}", f"-{spelling[-2:]}", f"-{spelling[-3:]}", f"{first[-1:]} {min(len(others), 3)}"


class Network(nn.Module):
    def __init__(self, vocabulary: int, encoder_width: int, memories: int) -> None:
        super().__init__()
        self.pieces = nn.Parameter(torch.zeros(vocabulary, WIDTH))
        self.memories = nn.Parameter(torch.zeros(memories, WIDTH))
        self.shapes = nn.Parameter(torch.zeros(SHAPES, WIDTH))
        self.from_spelling = nn.Linear(WIDTH, WIDTH, bias=False)
        self.from_gloss = nn.Linear(WIDTH, WIDTH, bias=False)
        self.refine_bag = nn.Sequential(nn.Linear(3 * WIDTH, WIDTH), nn.GELU(), nn.Linear(WIDTH, WIDTH))
        self.adapters = new_adapters(encoder_width)
        self.from_encoder = nn.Linear(encoder_width, WIDTH)
        self.log_sharpness = nn.Parameter(torch.full((2,), 2.8))  # of the softmax over each reading's cosines
        self.weekday = nn.Sequential(nn.Linear(encoder_width + 2 * WIDTH, 128), nn.GELU(), nn.Linear(128, 1))

    def halve_tables(self) -> None:
        """They are stored in four bits, so sixteen lose nothing that matters. No training can follow."""
        for table in (self.pieces, self.memories):
            table.data = table.data.half()

    def answers(self, answers: Answers) -> Tensor:
        """[answers, WIDTH]"""
        with torch.no_grad():  # definitions are long, and their gradient would cost more than all the rest
            gloss = self._bag(answers.gloss)
        remembered = functional.embedding(answers.memory.clamp(min=0), self.memories, sparse=True)
        return functional.normalize(
            self.from_spelling(self._bag(answers.spelling))
            + self.from_gloss(gloss)
            + functional.embedding_bag(answers.shapes, self.shapes, mode="sum")
            + remembered * (answers.memory != NO_MEMORY)[:, None]
        )

    def bag_reading(self, clues: Tensor) -> Tensor:
        """[clues, pieces] to [clues, WIDTH]. The first and last pieces often carry the clue's grammar."""
        bag = self._bag(clues)
        last = ((clues != PAD).sum(1, keepdim=True) - 1).clamp(min=0)
        ends = functional.embedding(torch.cat([clues[:, :1], clues.gather(1, last)], 1), self.pieces, sparse=True)
        return functional.normalize(bag + self.refine_bag(torch.cat([bag, ends.flatten(1)], 1)))

    def deep_reading(self, encoded: Tensor) -> Tensor:
        """[clues, encoder width] to [clues, WIDTH]"""
        return functional.normalize(self.from_encoder(encoded))

    def lateness(self, encoded: Tensor, answers: Tensor) -> Tensor:
        """How late in the week a clue for this answer sounds: -1 for Monday to 1 for Saturday. [clues]"""
        agreement = self.deep_reading(encoded).detach() * answers * WIDTH**0.5
        guess: Tensor = self.weekday(torch.cat([encoded, answers, agreement], 1))
        return guess.squeeze(1)

    def _bag(self, pieces: Tensor) -> Tensor:
        present = pieces != PAD
        counts = present.sum(1)
        starts = (counts.cumsum(0) - counts).to(pieces.dtype)
        total = functional.embedding_bag(pieces[present], self.pieces, starts, mode="sum", sparse=True)
        return functional.normalize(total.float())
