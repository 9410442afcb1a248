"""Any order of events leaves the times that a plain reference model expects.

The model keeps each member's time for each puzzle as a stack of what was said, and knows nothing of SQL or of ids.
"""

import random
from collections import defaultdict
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

import pytest

from bot.config import Settings
from bot.errors import UserError
from bot.features.importing import service as imports
from bot.games import GAMES
from bot.history import Reading, Row
from bot.rules.calendar import closes_at, is_open_somewhere, open_puzzle
from bot.rules.posts import Message
from bot.services import corrections, games, leagues, members, name_linking, privacy, recording, results
from bot.services.app import open_app
from storage import audit
from storage import times as stored_times
from storage.claims import key_of
from tests.rules.test_scores import connections_share
from tests.services.league import ADA, BO, SERVER

PLAYED = GAMES["mini"], GAMES["queens"], GAMES["connections"]
LOSS = 5  # the model holds a score as one more than its mistakes, and so a loss as the worst of them
NAME = "zed"


@dataclass(eq=False)
class Said:
    kind: str  # share, typed, command, admin, import, undo or removal
    seconds: int | None
    at: datetime
    message: int = 0
    batch: int = 0  # of an import
    named: bool = False  # it came under the imported name
    gone_at: datetime | None = None
    is_open_somewhere: bool = False  # a share of a puzzle that follows each player's own midnight

    def is_before(self, close):
        return self.at < close or self.is_open_somewhere


def written(game, seconds):
    return f"0:{seconds}" if not game.is_scored else "lost" if seconds == LOSS else f"{seconds - 1} mistakes"


def prevailing(history, close):
    """Replay what was said, oldest first."""
    decision, posted = None, []
    for said in history:
        if said.kind not in ("share", "typed"):
            decision, posted = said, []
        elif (
            decision is None
            or decision.kind == "undo"
            or (decision.kind == "removal" and said.at > decision.at)
            or (decision.kind == "command" and said.kind == "share" and said.at > decision.at)
            or (decision.kind == "import" and (said.is_before(close) or said.seconds >= decision.seconds))
        ):
            posted.insert(0, said)
    best = min(posted, key=lambda said: (said.kind, said.message), default=decision)
    return best if best and best.kind not in ("undo", "removal") else None


@dataclass
class Model:
    said: dict = field(default_factory=lambda: defaultdict(list))  # by name, game and puzzle
    waiting: dict = field(default_factory=lambda: defaultdict(list))  # what a link left aside
    read: dict = field(default_factory=dict)  # by message id: its key and what it said
    batches: list = field(default_factory=list)
    linked_to: str | None = None
    name_is_known: bool = False
    name_is_forgotten: bool = False
    excluded: set = field(default_factory=set)
    forgotten_at: dict = field(default_factory=dict)

    def time(self, key):
        """The seconds, and whether they are late."""
        close, history = closes_at(key[2], GAMES[key[1]]), self.said[key]
        if not (best := prevailing([said for said in history if not said.gone_at], close)):
            return None
        in_race = [
            said
            for said in history
            if said.kind in ("admin", "import", "removal")
            or (said.is_before(close) and close <= (said.gone_at or close))
        ]
        raced = prevailing(in_race, close)
        return best.seconds, not raced or best.seconds < raced.seconds

    def times(self):
        return {key: time for key in list(self.said) if key[0] not in self.excluded and (time := self.time(key))}

    def see(self, message, key, kind, seconds):
        if message.created_at <= self.forgotten_at.get(key[0], message.created_at - timedelta(1)):
            return
        old_key, old = self.read.get(message.id, (None, None))
        if old and (old_key, old.kind, old.seconds) == (key, kind, seconds):
            return
        self.retract(message.id, message.written_at)
        if seconds:
            is_open = kind == "share" and is_open_somewhere(key[2], message.written_at, GAMES[key[1]])
            self.read[message.id] = key, Said(kind, seconds, message.written_at, message.id, is_open_somewhere=is_open)
            self.said[key].append(self.read[message.id][1])

    def retract(self, message_id, at):
        if message_id in self.read:
            self.read.pop(message_id)[1].gone_at = at

    def drop(self, unwanted):
        for table in (self.said, self.waiting):
            for key, history in table.items():
                history[:] = [said for said in history if not unwanted(key, said)]

    def has_named(self):
        return any(said.named for table in (self.said, self.waiting) for history in table.values() for said in history)

    def link(self, name):
        self.unlink()
        for key in [key for key in self.said if key[0] == NAME]:
            theirs = name, *key[1:]
            (self.waiting if self.time(theirs) else self.said)[theirs] += self.said.pop(key)
        self.linked_to = name

    def unlink(self):
        if self.linked_to:
            for table in (self.waiting, self.said):
                for key in list(table):
                    self.said[NAME, *key[1:]] += [said for said in table[key] if said.named and key[0] != NAME]
            self.drop(lambda key, said: said.named and key[0] != NAME)
        self.linked_to = None


class Run:
    def __init__(self, clock, seed):
        self.clock, self.random, self.model = clock, random.Random(seed), Model()
        self.channel, self.sent = {}, 0  # by id: the message, its key, its kind and its seconds
        self.authors = {}

    async def step(self, app):
        self.app, self.league = app, await leagues.find(app, SERVER)
        self.clock.advance(hours=self.random.choice((0, 0, 0, 1, 9)))
        self.who, self.game = self.random.choice((ADA, BO)), self.random.choice(PLAYED)
        self.seconds = self.random.randint(1, LOSS) if self.game.is_scored else self.random.randint(20, 23)
        self.puzzle = app.today_in(self.game) - timedelta(self.random.choice((0, 0, 1)))
        self.key = self.who.name, self.game.id, self.puzzle
        acts = {
            self.post: 10,
            self.edit: 5,
            self.delete: 3,
            self.purge: 1,
            self.command: 3,
            self.set: 1,
            self.remove: 3,
        }
        acts |= {self.import_rows: 4, self.undo: 2, self.link: 2, self.unlink: 1, self.exclude: 1, self.scan: 2}
        acts[self.forget] = 0.4
        act = self.random.choices(list(acts), acts.values())[0]
        await act()
        return act.__name__

    def write(self, message):
        """A new text for the message, and what it means."""
        game, kind = self.game, self.random.choice(("share", "typed"))
        puzzle = open_puzzle(message.created_at, game) - timedelta(kind == "share" and self.random.random() < 0.3)
        shares = {
            "mini": f"https://www.nytimes.com/shared/v2/mini-xwd.html?d={puzzle}&t={self.seconds}",
            "queens": f"Queens #{(puzzle - game.first).days + 1} | 0:{self.seconds}",
            "connections": connections_share((puzzle - game.first).days + 1, self.seconds - 1),
        }
        text = shares[game.id] if kind == "share" else f"{game.id} {written(game, self.seconds)}"
        return replace(message, text=text), (self.authors[message.id].name, game.id, puzzle), kind, self.seconds

    async def see(self, entry):
        self.model.see(*entry)
        await recording.record_message(self.app, self.league, self.authors[entry[0].id], entry[0])

    async def post(self):
        self.sent += 1
        self.authors[self.sent] = self.who
        self.channel[self.sent] = self.write(Message(self.sent, 1, "", self.clock()))
        if self.random.random() < 0.85:  # or it is missed until a scan
            await self.see(self.channel[self.sent])

    def recent(self):
        return self.random.choice(list(self.channel)[-8:])

    async def edit(self):
        if self.channel:
            message, key, kind, seconds = self.channel[self.recent()]
            message, choice = replace(message, edited_at=self.clock()), self.random.random()
            if choice < 0.2:
                entry = replace(message, text="never mind"), key, kind, None
            elif choice < 0.4 and message.id in self.model.read:
                entry = (
                    replace(message, text=f"{written(GAMES[key[1]], seconds)}, and I typed with one hand"),
                    key,
                    kind,
                    seconds,
                )
            else:
                entry = self.write(message)
            self.channel[message.id] = entry
            await self.see(entry)

    async def delete(self):
        if self.channel:
            del self.channel[gone := self.recent()]
            self.model.retract(gone, self.clock())
            await recording.withdraw(self.app, self.league, {gone})

    async def purge(self):
        await recording.untrack(self.app, set(self.channel))
        self.channel.clear()

    async def scan(self):
        for entry in self.random.sample(list(self.channel.values()), len(self.channel)):
            await self.see(entry)

    async def command(self):
        close = closes_at(self.puzzle, self.game)
        best = prevailing([said for said in self.model.said[self.key] if not said.gone_at], close)
        if not (best and best.kind in ("command", "admin") and best.seconds == self.seconds):
            self.model.said[self.key].append(Said("command", self.seconds, self.clock()))
        await corrections.record(
            self.app, self.league, self.who, written(self.game, self.seconds), str(self.puzzle), self.game
        )

    async def set(self):
        self.model.said[self.key].append(Said("admin", self.seconds, self.clock()))
        await corrections.set_for(
            self.app, self.league, None, self.who, written(self.game, self.seconds), str(self.puzzle), self.game
        )

    async def remove(self):
        actor = self.random.choice((self.who, None))
        removing = corrections.remove(self.app, self.league, actor, self.who, str(self.puzzle), self.game)
        if self.model.time(self.key):
            self.model.said[self.key].append(Said("undo" if actor else "removal", None, self.clock()))
            await removing
        else:
            with pytest.raises(UserError):
                await removing

    async def import_rows(self):
        model, named, replacing = self.model, self.random.random() < 0.5, self.random.random() < 0.5
        if not named and self.who.name in model.forgotten_at:
            return
        key = (model.linked_to or NAME, *self.key[1:]) if named else self.key
        stored = model.time(key)
        if (not stored or (replacing and stored[0] != self.seconds)) and not (named and model.name_is_forgotten):
            model.batches.append(batch := max(model.batches, default=0) + 1)
            model.said[key].append(Said("import", self.seconds, self.clock(), batch=batch, named=named))
            model.name_is_known |= named
        player = (NAME, None) if named else (self.who.name, self.who.discord_id)
        row = Row(
            self.puzzle, player[0], None if self.seconds == LOSS else self.seconds, player[1], False, self.game.id
        )
        await imports.import_rows(self.app, SERVER, None, Reading("", [row], []), replace=replacing)

    async def undo(self):
        if self.model.batches:
            batch = self.model.batches.pop()
            self.model.drop(lambda _, said: said.batch == batch)
            if not self.model.has_named():
                self.model.name_is_known, self.model.linked_to = False, None
            await imports.undo(self.app, self.league, None)

    async def link(self):
        if self.model.name_is_known:
            self.model.link(self.who.name)
            await name_linking.link(self.app, self.league, None, NAME.upper(), self.who)

    async def unlink(self):
        if self.model.linked_to:
            self.model.unlink()
            await name_linking.unlink(self.app, self.league, None, NAME)

    async def exclude(self):
        self.model.excluded ^= {self.who.name}
        await members.exclude(self.app, self.league, None, self.who, self.who.name in self.model.excluded)

    async def forget(self):
        model = self.model
        model.drop(lambda key, _: key[0] == self.who.name)
        model.read = {message: entry for message, entry in model.read.items() if entry[0][0] != self.who.name}
        model.forgotten_at[self.who.name] = self.clock()
        if model.linked_to == self.who.name:
            model.linked_to, model.name_is_known, model.name_is_forgotten = None, False, True
        await privacy.forget(self.app, self.league, self.who)


async def counted(app, league):
    names, found = await members.names(app.db, league), {}
    for game in PLAYED:
        columns = await stored_times.columns(app.db, league.id, game=game.id)
        for member, day, seconds, late in zip(*(column.tolist() for column in columns), strict=True):
            found[names[member], game.id, game.first.fromordinal(day)] = seconds or LOSS, late
    return found


async def assert_times_follow_from_claims(app, league):
    async with app.db.transaction() as tx:
        before = list(map(tuple, await tx.rows("SELECT * FROM times")))
        keys = await tx.rows(
            "SELECT member_id, game, puzzle FROM claims UNION SELECT member_id, game, puzzle FROM times"
        )
        await results.recompute(tx, league, set(map(key_of, keys)))
        assert list(map(tuple, await tx.rows("SELECT * FROM times"))) == before
        tx.discard()


@pytest.mark.parametrize("seed", range(8))
async def test_any_order_of_events(tmp_path, clock, seed):
    run, settings, before = Run(clock, seed), Settings(fiveby_home=tmp_path), {}
    async with open_app(settings, clock) as app:
        await leagues.set_up(app, SERVER, None, 1, None, None)
        for game in PLAYED:
            league = await games.change(app, SERVER, None, game.id, True, None)
    for _ in range(4):  # restarts
        async with open_app(settings, clock) as app:
            for _ in range(40):
                logged = await audit.latest(app.db, league.id, 1)
                act = await run.step(app)
                now = await counted(app, league)
                assert now == run.model.times(), act
                if before.keys() - now.keys() and act != "forget":
                    assert await audit.latest(app.db, league.id, 1) != logged, f"{act} removed a time in silence"
                before = now
            await assert_times_follow_from_claims(app, league)
