"""The same as relay.mjs, for an image that has Python and no Node."""

import asyncio
import contextlib
import functools
import sys

outside, *ports = sys.argv[1:]


async def copy(reader, writer):
    with contextlib.suppress(OSError), contextlib.closing(writer):
        while data := await reader.read(65536):
            writer.write(data)
            await writer.drain()


async def relay(port, client_reader, client_writer):
    if outside.startswith("/"):
        reader, writer = await asyncio.open_unix_connection(f"{outside}/{port}.sock")
    else:
        reader, writer = await asyncio.open_connection(outside, port)
    await asyncio.gather(copy(client_reader, writer), copy(reader, client_writer))


async def main():
    servers = [await asyncio.start_server(functools.partial(relay, int(p)), "127.0.0.1", int(p)) for p in ports]
    print("ready", flush=True)
    await asyncio.gather(*(server.serve_forever() for server in servers))


asyncio.run(main())
