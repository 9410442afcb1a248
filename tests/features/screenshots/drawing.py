"""Made-up screenshots, laid out as the NYT's are."""

import io

from PIL import Image, ImageDraw, ImageFont


def saved(image, kind="PNG", **options):
    image.save(out := io.BytesIO(), kind, **options)
    return out.getvalue()


def _screen(*texts, size=(750, 1500)):
    """Each text is (x, y, words, size, anchor, colour). The status bar shows 9:41."""
    image = Image.new("RGB", size, "white")
    draw = ImageDraw.Draw(image)
    for x, y, words, height, anchor, colour in ((40, 40, "9:41", 28, "lm", "black"), *texts):
        draw.text((x, y), words, colour, ImageFont.load_default(height), anchor, align="center", spacing=12)
    return image


def dialog(sentence):
    """With the puzzle's own timer showing faintly behind it."""
    return _screen(
        (375, 160, "3:07", 30, "mm", "silver"),
        (375, 560, "Congratulations!", 64, "mm", "black"),
        (375, 680, sentence, 40, "mm", "black"),
        (375, 860, "View all games", 30, "mm", "black"),
    )


def phone(sentence):
    return saved(dialog(sentence))


def leaderboard(day, rows, pale_mark_after=None):
    texts = [
        (30, 140, "Leaderboard", 44, "lm", "black"),
        (30, 220, "The Mini", 28, "lm", "black"),
        (375, 330, day, 28, "mm", "black"),
    ]
    for place, (name, time) in enumerate(rows):
        y = 440 + 64 * place
        texts += [(60, y, str(place + 1), 26, "lm", "black"), (120, y, name, 26, "lm", "black")]
        if name == pale_mark_after:
            texts += [(140 + 13 * len(name), y, "(you)", 22, "lm", "#f6f6f6")]
        texts += [(690, y, time, 26, "rm", "black")]
    return _screen(*texts)
