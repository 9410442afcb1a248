from tests.fakecord import SEND


async def test_each_channel_is_welcomed_once_as_soon_as_set_up_can_post(server):
    async def set_up(**options):
        return (await server.ask(server.admin, "admin setup", channel=server.channel, **options)).text

    server.channel = await server.discord.add_channel(server.guild, "new")
    await server.discord.deny(server.channel, SEND)
    assert "welcome could not be posted" in await set_up()
    await server.discord.deny(server.channel, 0)
    server.discord.fail("POST /channels/*/messages", 503)
    assert "welcome could not be posted" in await set_up()
    assert "could not" not in await set_up(report_time="08:30")
    server.clock.advance(days=1)
    server.discord._nonces.clear()
    await set_up()
    (welcome,) = server.said()
    for part in ("nytimes.com/crosswords/game/mini", "`0:42`", "at 08:30", "/privacy"):
        assert part in welcome

    await server.stop()
    await server.start(fiveby_message_content=False)
    server.channel = await server.discord.add_channel(server.guild, "puzzles")
    await set_up()
    (welcome,) = server.said()
    assert "`/time`" in welcome
    assert "Paste" not in welcome
