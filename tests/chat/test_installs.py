async def test_commands_are_for_server_installs_alone(server):
    assert {tuple(command["integration_types"]) for command in server.discord.commands[0]} == {(0,)}


async def test_an_app_without_its_bot_user_gives_the_invite_link(server):
    await server.bot.wait_until_ready()
    server.bot._connection._remove_guild(server.bot.get_guild(server.guild))  # Discord never sends such a server
    reply = await server.ask(server.admin, "admin setup", channel=server.channel)
    assert reply.ephemeral
    assert "oauth2/authorize" in reply.text
    assert "scope=bot" in reply.text
