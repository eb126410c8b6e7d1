"""A test with nginx, a proxy in front of it, and a host of terrain::http to steer."""

import os
import random
import subprocess
import tempfile
import time
import unittest
from collections import namedtuple
from pathlib import Path
from typing import Any, Callable

from fault_proxy import ANY_PORT, Address, FaultProxy
from web_server import Nginx

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures"
FIRST_READ = 16384
MIB = 1 << 20
Stats = namedtuple("Stats", "requests retries connections fetched from_cache")

# Nothing here may leave the machine.
os.environ["no_proxy"] = "*"


def noise(length: int, seed: int = 1, version: int = 2) -> bytes:
    """Random bytes that start like a map of that version."""
    start = b"\x89TERRAIN" + version.to_bytes(4, "little")
    return start + random.Random(seed).randbytes(length - len(start))


def wait_until(condition: Callable[[], Any]) -> None:
    deadline = time.monotonic() + 120
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError("It never happened.")
        time.sleep(0.01)


class Failure(Exception):
    pass


class Host:
    """The program of http_host.c."""

    def __init__(self, log: Path) -> None:
        self.log_path = log
        with log.open("wb") as errors:
            self.process = subprocess.Popen(
                os.environ["TERRAIN_HTTP_HOST"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                stderr=errors, encoding="utf-8")

    def send(self, *words: Any) -> None:
        print(*words, sep="\t", file=self.process.stdin, flush=True)

    def receive(self) -> list[str]:
        line = self.process.stdout.readline()
        assert line, self.log()
        results, verdict, message = line.rstrip("\n").split("\t")
        if verdict != "ok":
            raise Failure(message)
        return results.split()

    def __call__(self, *words: Any) -> list[str]:
        self.send(*words)
        return self.receive()

    def create(self, cache: Any = "", cache_bytes: int = 0, ca: Any = "", stall: float = 300,
               attempts: int = 0, whole: int = 0, failing: int = 0) -> None:
        """By default a stall takes so long that a busy machine cannot cause one."""
        self("create", cache, cache_bytes, ca, stall, attempts, whole, failing)

    def open(self, url: str) -> int:
        return int(self("open", url)[0])

    def read(self, *ranges: tuple[int, int]) -> list[bytes]:
        return [bytes.fromhex(text) for text in self("read", *sum(ranges, ()))]

    def heights(self, points: list[tuple[int, int]], wait: bool = True) -> list[str]:
        return self("sample", int(wait), *sum(points, ()))

    def stats(self) -> Stats:
        return Stats(*map(int, self("stats")))

    def log(self) -> str:
        return self.log_path.read_text()

    def stop(self) -> None:
        if self.process.returncode is None:
            self.process.communicate()
            assert self.process.returncode == 0, self.log()

    def kill(self) -> None:
        self.process.kill()
        self.process.communicate()


class HttpTest(unittest.TestCase):
    nginx: Nginx
    more_configuration = ""

    @classmethod
    def setUpClass(cls) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="terrain nginx ")
        cls.addClassCleanup(scratch.cleanup)
        cls.nginx = Nginx(Path(scratch.name), cls.more_configuration)
        cls.addClassCleanup(cls.nginx.stop)

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="terrain höst ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.cache = self.folder / "cache"
        self.hosts = 0
        self.proxy = self.start_proxy()
        self.url = f"{self.proxy.url}/map"
        self.publish(noise(MIB))

    def publish(self, contents: bytes, age: float = 1000) -> None:
        self.contents = contents
        self.nginx.publish("map", contents, age)

    def start_proxy(self, address: Address = ANY_PORT) -> FaultProxy:
        proxy = FaultProxy(self.nginx.port, address)
        self.addCleanup(proxy.stop)
        return proxy

    def start_host(self) -> Host:
        self.hosts += 1
        host = Host(self.folder / f"log-{self.hosts}")
        self.addCleanup(host.stop)
        return host

    def host(self, **options: Any) -> Host:
        host = self.start_host()
        host.create(**options)
        return host

    def opened(self, url: str = "", **options: Any) -> Host:
        host = self.host(**options)
        self.assertEqual(host.open(url or self.url), len(self.contents))
        return host

    def check_read(self, host: Host, *ranges: tuple[int, int]) -> None:
        ranges = ranges or ((100_000, 50_000),)
        expected = [self.contents[offset : offset + count] for offset, count in ranges]
        self.assertTrue(host.read(*ranges) == expected, f"Wrong bytes in {ranges}")

    def fails(self, words: str, call: Callable[..., Any], *arguments: Any, **options: Any) -> str:
        with self.assertRaisesRegex(Failure, words) as caught:
            call(*arguments, **options)
        return str(caught.exception)

    def open_fails(self, words: str, url: str = "", **options: Any) -> str:
        return self.fails(words, self.host(**options).open, url or self.url)

    def read_fails(self, words: str, host: Host, offset: int = 500_000) -> str:
        return self.fails(words, host.read, (offset, 20_000))
