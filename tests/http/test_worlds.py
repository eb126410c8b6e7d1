"""Worlds from a URL: the same ground as from disk, whatever the server does, and no waiting."""

import random
import struct
import unittest

from fault_proxy import cut, stall, status, without
from http_harness import FIXTURES, Host, HttpTest, wait_until

SIDE = 1025
READY = ["0"]


def spread_out(old: bytes) -> bytes:
    """A map of version 1 with its frames far apart, so that none comes with the first read."""
    new = bytearray(old)
    first_frame, place = len(old), 12
    while place < first_frame:
        length, offset = struct.unpack_from("<IQ", old, place)
        first_frame = min(first_frame, offset)
        new += bytes(20_000)
        struct.pack_into("<IQ", new, place, length, len(new))
        new += old[offset : offset + length]
        place += 12
    return bytes(new)


class Worlds(HttpTest):
    def baked(self, seed: int) -> bytes:
        path = self.nginx.folder / f"{seed}.terrain"
        if not path.exists():
            self.start_host()("bake", path, SIDE, seed)
        return path.read_bytes()

    def setUp(self) -> None:
        super().setUp()
        self.publish(self.baked(1))
        chance = random.Random(4)
        self.points = [(chance.randrange(SIDE), chance.randrange(SIDE)) for _ in range(40)]

    def world(self, url: str = "", **options: object) -> Host:
        host = self.host(**options)
        host("world", url or self.url)
        return host

    def from_disk(self, points: list[tuple[int, int]]) -> list[str]:
        heights = self.world(str(self.nginx.files / "map")).heights(points)
        self.assertGreater(len(set(heights)), min(len(points), 4) - 1)
        return heights

    def test_the_ground_is_the_same_through_faults(self) -> None:
        self.proxy.next = [None, status(503), None, cut(3000), None, cut(-1), None, cut(2000)]
        self.assertEqual(self.world().heights(self.points), self.from_disk(self.points))
        self.assertEqual(self.proxy.next, [])

    def test_files_of_every_version_open_from_every_kind_of_server(self) -> None:
        points = [(x, 5) for x in (*range(0, 50, 5), 4000, 4100, *range(5950, 6000, 5))]
        v1, v2 = ((FIXTURES / f"v{version}.terrain").read_bytes() for version in (1, 2))
        for name, contents in (("v1", v1), ("v1, spread out", spread_out(v1)), ("v2", v2)):
            self.publish(contents)
            for way, fault in (("", None), ("/no-ranges", None), ("/no-etag", None),
                               ("", without("etag", "last-modified"))):
                with self.subTest(name=name, way=way):
                    self.proxy.always = fault
                    self.assertEqual(self.world(f"{self.proxy.url}{way}/map").heights(points),
                                     self.from_disk(points))

    def test_a_changed_map_gives_old_heights_or_none(self) -> None:
        for fault in (None, without("etag", "last-modified")):
            self.publish(self.baked(1))
            self.proxy.always = fault
            old = self.from_disk(self.points)
            host = self.world()
            self.assertEqual(host.heights(self.points[:3]), old[:3])
            self.publish(self.baked(2), age=50)
            heights = host.heights(self.points)
            self.assertIn("unreadable", heights)
            for height, was in zip(heights, old):
                self.assertIn(height, (was, "unreadable"))
            self.assertEqual(host("info")[2], "1")
            self.assertIn("has changed on the server", host.log())

    def test_a_changed_map_of_version_1_is_not_read(self) -> None:
        self.publish(spread_out((FIXTURES / "v1.terrain").read_bytes()))
        host = self.world()
        self.publish(self.contents, age=50)
        self.assertEqual(host.heights([(100, 100)]), ["unreadable"])

    def test_visited_ground_opens_with_no_network_though_asked_for_another_way(self) -> None:
        visited = self.points[:12]
        host = self.world(cache=self.cache)
        expected = host.heights(visited)
        wait_until(lambda: host("focus", 900, 900, 100) == READY)
        host.stop()
        self.proxy.unplug()
        host = self.world(cache=self.cache)
        self.assertEqual(host.heights([(850, 950)]), self.from_disk([(850, 950)]))
        host = self.world(cache=self.cache)
        wait_until(lambda: host("focus", 512, 512, 1000) != ["1"])
        self.assertEqual(host.heights(visited, wait=False), expected)

    def test_nothing_waits_for_a_server_that_never_answers(self) -> None:
        """A stall is given up after 300 s, so a call that waited would hang the test."""
        host = self.world()
        self.proxy.always = stall()
        self.proxy.seen.clear()
        self.assertEqual(host("focus", 512, 512, 500), ["1"])
        wait_until(lambda: self.proxy.seen)
        self.assertEqual(host.heights([(300, 300)], wait=False), ["not-loaded"])
        host("close")
        self.assertEqual(host("begin", self.url), ["0"])
        self.assertEqual(host.stats().retries, 0)
        self.assertEqual(host("destroy")[0], "0")

    def test_reads_that_are_cancelled_in_any_state_leave_the_rest_right(self) -> None:
        chance = random.Random(5)
        host = self.host(cache=self.cache)
        for _ in range(30):
            host("world", self.url)
            host("focus", chance.randrange(SIDE), chance.randrange(SIDE), 200)
        self.assertEqual(host.heights(self.points), self.from_disk(self.points))

    def test_what_is_no_map_is_named_without_its_secrets(self) -> None:
        url = f"{self.url}?s3cret".replace("//", "//me:s3cret@")
        self.assertEqual(self.world(url)("info")[3], self.url)
        self.fails(f"^Cannot open {self.url}: .*terrain::http", self.start_host(), "world", url)
        self.publish(b"II*\0" + bytes(1000))
        self.fails(f"^{self.url} is not a .terrain file", self.world, url)


if __name__ == "__main__":
    unittest.main()
