#!/usr/bin/env python3
"""Measures terrain-tool against a real nginx, through a line that delays every byte.

The line adds 25 ms each way, and a round trip for each new connection, as TCP does. So the
handshakes of TLS cost what they would over a network. docs/publishing.md has the results.
"""

import argparse
import asyncio
import hashlib
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import Any

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "http"))
from web_server import Nginx  # noqa: E402

ROUND_TRIP = 0.05


class Line:
    """Passes connections on to a port. Replies share one pipe of `megabits`, if that is set."""

    def __init__(self, port: int) -> None:
        self.port, self.megabits = port, 0
        self.pipe_free_at = self.first_connection = self.last_byte = 0.0
        self.loop = asyncio.new_event_loop()
        server = self.loop.run_until_complete(asyncio.start_server(self.connect, "127.0.0.1", 0))
        self.address = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        threading.Thread(target=self.loop.run_forever, daemon=True).start()

    async def connect(self, reader: Any, writer: Any) -> None:
        self.first_connection = self.first_connection or time.monotonic()
        await asyncio.sleep(ROUND_TRIP)
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self.port)
        await asyncio.gather(self.carry(reader, to_server, False),
                             self.carry(from_server, writer, True), return_exceptions=True)

    async def carry(self, reader: Any, writer: Any, is_reply: bool) -> None:
        due = 0.0
        try:
            while data := await reader.read(16384):
                due = max(time.monotonic() + ROUND_TRIP / 2, due + 1e-6)
                if is_reply and self.megabits:
                    due = max(due, self.pipe_free_at) + len(data) * 8e-6 / self.megabits
                    self.pipe_free_at = due
                if is_reply and len(data) > 100:  # Not the farewell of TLS.
                    self.last_byte = due
                self.loop.call_at(due, lambda data=data: writer.is_closing() or writer.write(data))
        finally:
            self.loop.call_at(due + 1e-6, writer.close)


class Measuring:
    def __init__(self, options: argparse.Namespace, nginx: Nginx) -> None:
        self.options, self.nginx = options, nginx
        self.views = [line.split() for line in options.views.read_text().splitlines()]
        self.from_disk, self.meshes = zip(*(self.render(view, options.map) for view in self.views))

    def tool(self, *arguments: Any, cache: str = "") -> bytes:
        size = ["--http-cache-mb", "512" if cache else "0"]
        return subprocess.run(
            [self.options.tool, *arguments, "--http-ca", self.nginx.authority, *size], check=True,
            env=os.environ | {"XDG_CACHE_HOME": f"{self.nginx.folder}/{cache}", "no_proxy": "*",
                              "MESA_SHADER_CACHE_DIR": str(self.nginx.folder)},
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL).stdout

    def render(self, view: list[str], source: Any, cache: str = "") -> tuple[float, bytes]:
        """The seconds of the update that settles the view, and a hash of its mesh."""
        mesh = self.nginx.folder / "mesh.ply"
        said = self.tool("render", source, "--eye", ",".join(view[:3]), "--at", ",".join(view[3:]),
                         "--size", self.options.size, "--bare", "--set", "look.style=plain",
                         "--mesh", mesh, "--json", cache=cache)
        return json.loads(said)["update_ms"] / 1000, hashlib.sha256(mesh.read_bytes()).digest()

    def row(self, name: str, scheme: str, line: Line, cached: bool = False) -> None:
        url = f"{scheme}://{line.address}/map.terrain"
        line.first_connection = line.last_byte = 0
        before = len(self.nginx.logged())
        self.tool("info", url, cache="0" if cached else "")
        opening = line.last_byte - line.first_connection
        opening_requests = len(self.nginx.logged()) - before
        worst, same = [0.0] * 4, True
        for index, view in enumerate(self.views):
            before = len(self.nginx.logged())
            seconds, mesh = self.render(view, url, str(index) if cached else "")
            logged = self.nginx.logged()[before:]
            share = sum(int(each[3]) for each in logged) / self.options.map.stat().st_size
            figures = (opening + seconds, len(logged), len({each[0] for each in logged}), share)
            worst = [max(pair) for pair in zip(worst, figures)]
            same &= mesh == self.meshes[index]
        print(f"| {name} | {opening_requests} | {opening * 1000:.0f} | {worst[0]:.2f} | "
              f"{worst[1]:.0f} | {worst[2]:.0f} | {worst[3]:.1%} | {'yes' if same else 'NO'} |",
              flush=True)

    def table(self) -> None:
        print("| Link | Requests to open | Open, ms | Settled, s | Requests | Connections | "
              "Of the file | Same mesh |\n|---|--:|--:|--:|--:|--:|--:|---|")
        print(f"| The disk | | | {max(self.from_disk):.2f} | | | | |")
        plain, secure, multiplexed = (Line(int(url.rsplit(":", 1)[1])) for url in
                                      (self.nginx.http, self.nginx.https, self.nginx.http2))
        self.row("HTTP/1.1", "http", plain)
        self.row("HTTP/1.1 with TLS", "https", secure)
        self.row("HTTP/2 with TLS", "https", multiplexed)
        multiplexed.megabits = 20
        self.row("The same at 20 Mbit/s", "https", multiplexed)
        for index, view in enumerate(self.views):
            self.render(view, f"https://{multiplexed.address}/map.terrain", str(index))
        self.row("A second visit", "https", multiplexed, cached=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("map", type=Path, help="a .terrain file")
    parser.add_argument("views", type=Path, help="a camera a line: its eye, then its target")
    parser.add_argument("--tool", default=Path(__file__).parents[2] / "build/bin/terrain-tool")
    parser.add_argument("--size", default="1920x1080")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        nginx = Nginx(Path(folder))
        try:
            nginx.publish("map.terrain", options.map.read_bytes())
            Measuring(options, nginx).table()
        finally:
            nginx.stop()


if __name__ == "__main__":
    main()
