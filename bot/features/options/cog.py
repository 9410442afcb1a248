"""/admin options."""

import discord
from discord import app_commands

from bot.chat.context import person_of, server_of
from bot.chat.extension import Extension
from bot.chat.options import Short
from bot.chat.replies import Interaction, answering
from bot.errors import UserError
from bot.features.options import service, view
from bot.features.winner_role import cog as roles


@app_commands.command(
    description="Switch the recaps, the clue of the day, screenshots, the reminder or the winner's role"
)
@app_commands.describe(
    recaps="Post weekly and monthly recaps, and the year in review",
    daily_clue="Add a clue to the daily report",
    screenshots="Read times from screenshots",
    reminder="Post each day who has not played their usual games. It pings only those who ask",
    reminder_time="When, in the league's time zone, like 17:30; at first, noon",
    winner_role="A role for the latest winner. It must have no permissions of its own",
    no_winner_role="True takes that role back, and stops giving it",
)
async def options(
    interaction: Interaction,
    recaps: bool | None = None,
    daily_clue: bool | None = None,
    screenshots: bool | None = None,
    reminder: bool | None = None,
    reminder_time: Short | None = None,
    winner_role: discord.Role | None = None,
    no_winner_role: bool = False,
) -> None:
    async with answering(interaction, private=True) as reply:
        if winner_role and no_winner_role:
            raise UserError("Give either `winner_role` or `no_winner_role`.")
        if winner_role:
            roles.check_choice(winner_role, interaction.user)
        hidden = roles.hidden_channels(winner_role.guild) if winner_role else 0
        role_id = winner_role.id if winner_role and not hidden else None
        changes = service.Changes(recaps, daily_clue, screenshots, reminder, reminder_time, role_id, no_winner_role)
        league = await service.change(
            interaction.client.app, server_of(interaction), person_of(interaction.user), changes
        )
        interaction.client.recorder.listen_to(league)
        if winner_role and hidden:
            text = f"{view.options(league)}\n\n{view.unchecked_role(winner_role.id, hidden)}"
            await reply.send(text, buttons=[roles.confirm("Use this role", winner_role.id)])
        else:
            await reply.send(view.options(league))


EXTENSION = Extension(admin_commands=[options])
