"""Constructing our own Minis from the clue bank: a shape, its fill and its clues. It needs no torch."""
