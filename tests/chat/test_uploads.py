import gc
import weakref

from bot.chat.uploads import Upload


async def test_a_sent_file_is_freed_without_the_garbage_collector(server):
    upload = Upload(b"bytes", "chart.png")
    buffer = weakref.ref(upload.fp)
    gc.disable()
    try:
        await server.bot.get_channel(server.channel).send(file=upload)
        del upload
        await server.discord.until(lambda: buffer() is None)
    finally:
        gc.enable()
    (message,) = server.discord.sent(server.channel)
    assert server.discord.files(message) == {"chart.png": b"bytes"}
