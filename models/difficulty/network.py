"""The torch model of how well an answer suits a clue: clues and answers become unit vectors in one space.

A clue gets two vectors, called readings. The bag reading averages its tokens' embeddings, and is cheap enough to train
on every clue several times over. The deep reading comes from the pretrained encoder, and knows word order and more of
the world. An answer's vector is built from its spelling and its definitions, so that any word has one. The commoner
answers add a learned embedding of their own, called a memory.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from models.difficulty.answer_inputs import NO_MEMORY, SHAPES, WIDTH, AnswerInputs
from models.difficulty.encoder import new_adapters
from models.difficulty.pieces import PAD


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

    def answers(self, answers: AnswerInputs[Tensor]) -> Tensor:
        """[answers, WIDTH]"""
        with torch.no_grad():  # definitions are long, and their gradient would cost more than all the rest
            gloss = self._bag(answers.gloss)
        remembered = functional.embedding(answers.memory.clamp(min=0), self.memories, sparse=True)
        return functional.normalize(
            self.from_spelling(self._bag(answers.spelling))
            + self.from_gloss(gloss)
            + functional.embedding(answers.endings, self.shapes).sum(1)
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
        return guess[:, 0]

    def _bag(self, pieces: Tensor) -> Tensor:
        present = pieces != PAD
        if torch.onnx.is_in_onnx_export():  # embedding_bag would be exported as a loop over the rows
            return functional.normalize((present[:, None].float() @ self.pieces[pieces])[:, 0])
        counts = present.sum(1)
        starts = (counts.cumsum(0) - counts).to(pieces.dtype)
        total = functional.embedding_bag(pieces[present], self.pieces, starts, mode="sum", sparse=True)
        return functional.normalize(total)
