"""The difficulty model: how hard a clue or a puzzle is. `solver` is its front.

A clue goes through `encoder` and `network`, is matched against the words of its length (`candidates`), and `mixer`
turns both into a probability for each word. `estimate` applies Efron's formulas, and `hardness` puts the result on a
scale from Monday to Saturday. docs/difficulty.md explains the method.
"""
