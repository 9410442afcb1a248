"""The models of skill, difficulty and clues, the constructor and the screenshot reader.

They run in child processes. The bot reaches them only through the requests in `models.api`.
"""
