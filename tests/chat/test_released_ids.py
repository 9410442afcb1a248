"""Buttons, menus and forms in messages that earlier releases posted must keep working."""

from datetime import date

from bot.chat.client import Fiveby

DAY = date(2026, 11, 17)
# An id of every kind that a release has posted, with the state that its handler must get.
RELEASED = {
    "do:import:55:yes": [55, True],
    "do:import:55:no": [55, False],
    "do:more-clues:OREO:3:": ["OREO", 3, None],
    "do:more-clues:OREO:3:hard": ["OREO", 3, "hard"],
    "do:forget:7:here": [7, "here"],
    "do:forget:7:everywhere": [7, "everywhere"],
    "do:page:7:week:2026-11-17:1": [7, "week", DAY, 1],
    "do:page:7:ratings:2026-11-17:-1:queens": [7, "ratings", DAY, -1, "queens"],
    "do:move-back:99": [99],
    "do:move-back:99:pips-easy": [99, "pips-easy"],
    "do:confirm:99:mini:42": [99, "mini", 42],
    "do:decline:99:mini:dnf": [99, "mini", "dnf"],
    "do:undo-post:99:mini:42": [99, "mini", 42],
    "do:prefer:99:zip:dnf": [99, "zip", "dnf"],
    "do:settle:yes:0:99": [True, 0, 99],
    "do:settle:no:7:99": [False, 7, 99],
    "do:link-go:20": [20],
    "do:link-go:skip:3": [3],
    "do:link-all:0": [0],
    "pick:link-go": [],
    "pick:link-person:2:14": [2, 14],
    "pick:link-some:0": [0],
    "pick:link-undo:2": [2],
    "do:reveal:5": [5],
    "do:solvers:5": [5],
    "do:give-up:5": [5],
    "do:next-clue:5": [5],
    "do:open-guess:5": [5],
    "do:new-round:easy:5": ["easy", 5],
    "form:guess:5": [5],
    "do:clue-details:1.5:2:0.25:1e-05:3:0:1:-1": [1.5, 2, 0.25, 1e-05, 3, 0, 1, -1],
    "do:puzzle-details:31.5:-1": [31.5, -1],
    "do:remind:on": [True],
    "do:remind:off": [False],
    "do:my-year:2026:mini": [2026, "mini"],
    "do:play": [],
    "do:play-board:2026-11-17": [DAY],
    "do:play-form:2026-11-17:across": [DAY, "across"],
    "form:play-answers:2026-11-17:down": [DAY, "down"],
    "do:play-ask:2026-11-17:give-up": [DAY, "give-up"],
    "do:play-check:2026-11-17": [DAY],
    "do:play-reveal:2026-11-17:4": [DAY, 4],
    "do:play-give-up:2026-11-17": [DAY],
}


async def test_exactly_one_component_takes_each_released_id(app):
    bot = Fiveby(app)
    await bot.http.connector.close()
    for custom_id, state in RELEASED.items():
        takers = [(each, match) for each in bot.components if (match := each.template.fullmatch(custom_id))]
        assert [each.state_in(match) for each, match in takers] == [state], custom_id
