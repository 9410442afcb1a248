"""Drawn images, through the real engine and the rules."""

import struct
import zlib
from datetime import date

import pytest
from PIL import Image, ImageOps

from bot.features.screenshots.rules import read_screenshot
from bot.features.screenshots.service import find_time
from bot.games import MINI
from bot.rules.talk import Said
from models.api import ignore_progress
from models.api.screenshots import DAMAGED, MAX_BYTES, TOO_LARGE, ReadImage
from models.screenshots import installation
from models.screenshots.jobs import handle
from tests.clock import new_york
from tests.features.screenshots.drawing import dialog, leaderboard, phone, saved


def lines_in(data):
    return handle(ReadImage(data), None, ignore_progress)


def read(data):
    return read_screenshot(lines_in(data), new_york("2026-11-17 14:00"), MINI)


def test_a_dark_small_recompressed_dialog():
    image = ImageOps.invert(dialog("You solved The Mini\nin 1:21.")).reduce(2)
    assert read(saved(image, "JPEG", quality=30)) == Said(MINI, 81, None, True)


@pytest.mark.parametrize("exif", [b"Exif\0\0II*\0", b"Exif\0\0MM\0*\0\0", b"Exif\0\0II"])
def test_a_cut_off_exif_block_is_ignored(exif):
    assert read(saved(dialog("You solved The Mini\nin 1:21."), "PNG", exif=exif)) == Said(MINI, 81, None, True)


def test_avif_is_read_or_said_to_be_damaged():
    data = saved(dialog("You solved The Mini\nin 1:21."), "AVIF", speed=10)
    assert read(data) == Said(MINI, 81, None, True)
    assert lines_in(data[: len(data) // 2]) == lines_in(data[:40]) == DAMAGED


def test_a_photo_that_is_stored_on_its_side():
    (exif := Image.Exif())[0x0112] = 6
    image = dialog("You solved a Mini puzzle in 41 seconds.").rotate(90, expand=True)
    assert read(saved(image, "WEBP", exif=exif)) == Said(MINI, 41, None, True)


@pytest.mark.parametrize("degrees", [7, -7])
def test_a_tilted_leaderboard_gives_the_posters_own_row(degrees):
    board = leaderboard("Monday, Nov 16, 2026", [("wren", "00:36"), ("ibis (you)", "01:08"), ("heron", "01:24")])
    tilted = board.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor="grey")
    assert read(saved(tilted)) == Said(MINI, 68, date(2026, 11, 16), True)


async def test_a_mark_too_pale_for_the_first_look_is_found_by_the_second_and_asked_about():
    async def ask(request):
        return handle(request, None, ignore_progress)

    board = leaderboard("Monday, Nov 16, 2026", [("wren", "00:36"), ("ibis", "01:08")], pale_mark_after="ibis")
    found = await find_time(saved(board), ask, new_york("2026-11-17 14:00"), MINI)
    assert found == Said(MINI, 68, date(2026, 11, 16), False)


@pytest.mark.parametrize(("mode", "size"), [("1", (1, 1)), ("P", (9000, 2)), ("LA", (3, 5000)), ("I;16", (40, 40))])
def test_a_blank_image_of_any_shape_has_no_lines(mode, size):
    assert lines_in(saved(Image.new(mode, size))) == []


def test_damage_and_bulk_are_refused():
    whole = phone("You solved The Mini in 0:42")
    for data in (b"", b"not an image", whole[:20], whole[: len(whole) // 2], saved(Image.new("P", (9, 9)), "GIF")):
        assert lines_in(data) == DAMAGED
    assert lines_in(whole + bytes(MAX_BYTES)) == TOO_LARGE
    for side in (6_000, 10_000, 100_000):  # only the header says so
        header = b"IHDR" + struct.pack(">II", side, side) + whole[24:29]
        assert lines_in(whole[:12] + header + struct.pack(">I", zlib.crc32(header)) + whole[33:]) == TOO_LARGE


def test_the_engine_comes_with_its_networks():
    assert all(finding.ok for finding in installation.check(None))
