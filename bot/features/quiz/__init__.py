"""Quizzes: rounds of clues for a channel to guess."""
