import csv
import re

from bot.render.words import percent
from tests.lexicon import puzzle_samples as samples


def outside_spoilers(text):
    return re.sub(r"\|\|.*?\|\|", "", text)


async def test_clues_and_puzzles_are_judged_without_spoiling_them(server):
    reply = await server.ask(server.ada, "difficulty", clue="Wild", answer="feral")
    await server.discord.until(lambda: reply.text)
    assert re.match(r"About a \w+day clue", reply.text)
    assert "MAP" in reply.text
    assert len(re.findall(r"\d bits", reply.text)) == 2
    assert "ML" not in reply.text
    details = await server.click(server.bo, reply.original, "Details")
    i, n, ml = re.search(r"(\d+) of (\d+) have .* one more, the ML estimate is (.+%)\.", details.text).groups()
    assert ml == percent((int(i) + 1) / (int(n) + 1))
    assert details.ephemeral
    assert "FERAL" in reply.text
    assert not re.search(r"\b[A-Z]{5}\b", outside_spoilers(reply.text))
    assert reply.files["chart.png"].startswith(b"\x89PNG")
    assert not reply.ephemeral

    reply = await server.ask(server.ada, "difficulty", clue="See 4-Down || @everyone ||", answer="feral")
    assert r"\|\| \@everyone \|\|" in reply.text
    assert "cannot be judged" in reply.text

    reply = await server.ask(server.ada, "solve", clue="Wild", pattern="f???l")
    assert "1. ||FERAL||" in reply.text
    assert reply.ephemeral

    reply = await server.ask(server.bo, "rate", file=("sample.puz", samples.as_puz()))
    assert "typical 5×5 Mini (easy)" in reply.text
    assert re.search(r"Hardest clues\n.* · \d\.\d \(\w+\)", reply.text)
    table = csv.DictReader(reply.files["clues.csv"].decode("utf-8-sig").splitlines())
    assert {row["answer"] for row in table} == {answer for _, _, answer, _ in samples.ENTRIES}
    assert "bit" not in reply.text
    assert "crossing answers" in (await server.click(server.bo, reply.original, "Details")).text
    assert not any(answer in outside_spoilers(reply.text) for _, _, answer, _ in samples.ENTRIES)
    assert reply.ephemeral


async def test_bad_input_gets_its_reason_in_private(server):
    refusals = {
        "4 squares": ("difficulty", {"clue": "Wild", "answer": "feral", "pattern": "F??L"}),
        "at most 1,000": ("solve", {"clue": "x" * 6000, "pattern": "5"}),
        "is locked": ("rate", {"file": ("locked.puz", samples.as_puz(key=1234))}),
        "limit of 2 MB": ("rate", {"file": ("big.puz", bytes(2_000_001))}),
    }
    for cause, (command, options) in refusals.items():
        reply = await server.ask(server.ada, command, **options)
        await server.discord.until(lambda reply=reply, cause=cause: cause in reply.text)
    assert not any(cause in text for cause in refusals for text in server.said())
