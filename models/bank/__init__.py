"""The clue bank: answers with an easy, a medium and a hard clue each, in plain text files. Nothing here needs torch."""
