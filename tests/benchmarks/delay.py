"""A proxy on loopback that makes a server seem far away."""

import asyncio
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


@contextmanager
def open_delaying_proxy(url, round_trip_ms):
    """Another URL for a local server. Bytes take half the delay each way, and keep their order."""

    async def forward(reader, writer):
        pending = asyncio.Queue()

        async def deliver():
            with suppress(ConnectionError):
                while True:
                    due, data = await pending.get()
                    await asyncio.sleep(due - loop.time())
                    if not data:
                        break
                    writer.write(data)
                    await writer.drain()
            writer.close()

        delivery = asyncio.create_task(deliver())
        with suppress(ConnectionError):
            while data := await reader.read(2**16):
                pending.put_nowait((loop.time() + round_trip_ms / 2000, data))
        pending.put_nowait((0, b""))
        await delivery

    async def connect(from_browser, to_browser):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", urlsplit(url).port)
        await asyncio.gather(forward(from_browser, to_server), forward(from_server, to_browser))

    with asyncio.Runner() as runner:
        loop, done = runner.get_loop(), asyncio.Event()
        proxy = runner.run(asyncio.start_server(connect, "127.0.0.1", 0))
        thread = threading.Thread(target=runner.run, args=[done.wait()])
        thread.start()
        try:
            yield f"http://127.0.0.1:{proxy.sockets[0].getsockname()[1]}/"
        finally:
            loop.call_soon_threadsafe(done.set)
            thread.join()
            proxy.close()
