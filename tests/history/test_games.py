"""Which game a file's times are for."""

import pickle

from bot.games import GAMES


def test_a_game_sent_to_another_process_equals_itself():
    for game in GAMES.values():
        copy = pickle.loads(pickle.dumps(game))
        assert copy == game
        assert hash(copy) == hash(game)
        assert [each for each in GAMES.values() if each == copy] == [game]
