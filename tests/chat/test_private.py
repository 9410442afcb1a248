"""The `private:` option."""

from tests.fakecord import text_of

PUBLIC = "time leaderboard ratings stats versus puzzles records report recap year quiz clue difficulty"


async def test_every_public_command_offers_it_and_it_hides_the_reply(server):
    options = {each["name"]: [o["name"] for o in each.get("options", [])] for each in server.discord.commands[0]}
    assert all("private" in options[name] for name in PUBLIC.split())
    assert "0:42" in (await server.ask(server.ada, "time", time="0:42", private=True)).text
    assert "0:42" in (await server.ask(server.ada, "leaderboard", private=True)).text
    assert server.said() == []
    await server.ask(server.ada, "leaderboard", private=False)
    assert len(server.said("0:42")) == 1


async def test_a_private_quiz_stays_private_and_leaves_the_channels_alone(server):
    public = await server.ask(server.bo, "quiz")
    private = await server.ask(server.ada, "quiz", private=True)
    await server.click(server.ada, private.original, "Give up")
    following = await server.click(server.ada, private.original, "Next")
    assert following.ephemeral
    assert "Guess" in following.text
    assert server.said() == [text_of(public.original)]
    assert "over" not in (await server.click(server.bo, public.original, "Reveal a letter")).text
