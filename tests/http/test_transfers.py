"""Reading from a server that works, and following its redirects."""

import contextlib
import http.client
import random
import threading
import unittest

from fault_proxy import Exchange, redirect, status
from http_harness import FIRST_READ, FIXTURES, MIB, Failure, HttpTest, noise


class Ranges(HttpTest):
    def test_any_range_comes_right_by_each_protocol_over_few_connections(self) -> None:
        chance = random.Random(1)
        for server, protocol, most in ((self.nginx.http, "HTTP/1.1", 8),
                                       (self.nginx.https, "HTTP/1.1", 8),
                                       (self.nginx.http2, "HTTP/2.0", 1)):
            with self.subTest(server=server):
                before = len(self.nginx.logged())
                host = self.opened(f"{server}/map", ca=self.nginx.authority)
                for _ in range(10):
                    self.check_read(host, *((chance.randrange(FIRST_READ, MIB - 70_000),
                                             chance.randint(1, 70_000)) for _ in range(8)))
                self.check_read(host, (MIB - 1, 1), (0, MIB))
                stats = host.stats()
                logged = self.nginx.logged()[before:]
                self.assertEqual({line[1] for line in logged}, {protocol})
                self.assertLessEqual(len({line[0] for line in logged}), most)
                self.assertEqual(stats.connections, len({line[0] for line in logged}))
                self.assertEqual((stats.requests, stats.retries), (83, 0))

    def test_opening_is_one_request_and_a_read_asks_for_just_its_bytes(self) -> None:
        host = self.opened()
        self.check_read(host, (70_001, 1234))
        self.assertEqual([each.range() for each in self.proxy.seen],
                         [(0, FIRST_READ), (70_001, 1234)])
        self.assertEqual(host.stats().fetched, FIRST_READ + 1234)

    def test_reads_are_in_flight_together(self) -> None:
        host = self.opened()
        together = threading.Barrier(16, timeout=120)
        self.proxy.always = lambda _: together.wait()
        self.check_read(host, *((50_000 * i, 1000) for i in range(1, 17)))
        self.assertEqual(len(self.proxy.seen), 17)

    def test_small_files(self) -> None:
        for length in (13, FIRST_READ - 1, FIRST_READ, FIRST_READ + 1):
            for way in ("", "/no-ranges"):
                with self.subTest(length=length, way=way):
                    self.publish(noise(length))
                    self.check_read(self.opened(f"{self.nginx.http}{way}/map"), (0, length))
        self.publish(b"")
        self.open_fails("is empty")

    def test_a_file_over_4_gib(self) -> None:
        self.publish(noise(FIRST_READ))
        with (self.nginx.files / "map").open("r+b") as file:
            file.seek(5 << 30)
            file.write(b"far out")
        host = self.host()
        self.assertEqual(host.open(f"{self.nginx.http}/map"), (5 << 30) + 7)
        self.assertEqual(host.read(((5 << 30) - 1, 8)), [b"\0far out"])

    def test_urls_as_people_type_them(self) -> None:
        self.nginx.publish("höhe 1+2.terrain", self.contents)
        for url in (f"{self.proxy.url}/höhe 1+2.terrain", f"{self.proxy.url}/map#x=1",
                    f"{self.proxy.url}/h%C3%B6he%201%2B2.terrain",
                    self.url.replace("http", "HTTP")):
            with self.subTest(url=url):
                self.check_read(self.opened(url))
        query = "?a=%2Fb%3d+c&d=e/f~&" + "x" * 6000
        self.opened(self.url + query)
        self.assertEqual(self.proxy.seen[-1].target, "/map" + query)

    def test_local_paths_still_open(self) -> None:
        host = self.opened(str(self.nginx.files / "map"))
        self.check_read(host)
        self.assertEqual(host.stats().requests, 0)

    def test_a_descriptor_past_its_limits_is_refused(self) -> None:
        host = self.start_host()
        self.fails("under 1 MiB", host.create, cache=self.cache, cache_bytes=1000)
        self.fails("stall_seconds", host.create, stall=float("nan"))
        self.fails("100 attempts", host.create, attempts=101)

    def test_each_allocation_may_fail(self) -> None:
        host = self.start_host()
        for failing in range(1, 200):
            try:
                host.create(self.cache / str(failing), ca=self.nginx.authority, failing=failing)
                host("headers", self.url, "X-Token: 1")
                for way in ("", "", "/no-ranges"):
                    self.assertEqual(host.open(f"{self.nginx.http}{way}/map"), MIB)
                    self.check_read(host, (100_000, 100))
            except Failure as failure:
                self.assertIn("memory", str(failure))
            live_blocks, injected = host("destroy")
            self.assertEqual(live_blocks, "0")
            if injected == "0":
                break
        self.assertTrue(20 < failing < 199)


class Redirects(HttpTest):
    def test_every_kind_is_followed_once_for_the_whole_visit(self) -> None:
        other = self.start_proxy()
        self.proxy.next = [redirect("a/b", 301), redirect("../c?d=e", 302), redirect("/f g", 303),
                           redirect("?h", 307), redirect(f"{other.url}/map", 308)]
        host = self.opened()
        self.check_read(host)
        self.assertEqual([each.target for each in self.proxy.seen],
                         ["/map", "/a/b", "/c?d=e", "/f%20g", "/f%20g?h"])
        self.assertEqual(len(other.seen), 2)

    def test_a_target_that_has_expired_is_asked_for_again(self) -> None:
        store = self.start_proxy()
        self.proxy.always = lambda each: redirect(f"{store.url}/map?{len(self.proxy.seen)}")(each)
        host = self.opened(attempts=1)

        def expire(exchange: Exchange) -> None:
            if exchange.target == "/map?1":
                status(403)(exchange)

        store.always = expire
        self.check_read(host)
        self.check_read(host, (300_000, 10))
        self.assertEqual([each.target[-1] for each in store.seen], ["1", "1", "2", "2"])

    def test_up_to_https_but_never_down(self) -> None:
        self.check_read(self.opened(f"{self.nginx.http}/up-to-https/map", ca=self.nginx.authority))
        self.open_fails("not encrypted", f"{self.nginx.https}/down-to-http/map?down",
                        ca=self.nginx.authority)
        self.open_fails("not encrypted", f"{self.nginx.http}/up-to-https/down-to-http/map",
                        ca=self.nginx.authority)

    def test_never_to_another_protocol(self) -> None:
        other = self.start_proxy()
        for location in (f"file://{self.nginx.files}/map", other.url.replace("http", "ftp"),
                         other.url.replace("http", "gopher")):
            with self.subTest(location=location):
                self.proxy.always = redirect(location)
                self.open_fails("neither http:// nor https://")
        self.assertEqual(other.clients, [])

    def test_a_circle_ends(self) -> None:
        self.proxy.always = redirect("/map")
        self.open_fails("more than 10 times")
        self.assertEqual(len(self.proxy.seen), 11)


class Publishing(HttpTest):
    page = (FIXTURES.parents[1] / "docs/publishing.md").read_text(encoding="utf-8")
    more_configuration = page.split("```nginx")[1].split("```")[0]

    def test_the_manuals_configuration_serves_ranges_to_other_origins(self) -> None:
        (self.nginx.files / "worlds").mkdir()
        self.nginx.publish("worlds/map", self.contents)
        self.check_read(self.opened(f"{self.nginx.http}/worlds/map"))
        for method, status_code, name in (("OPTIONS", 204, "Allow"), ("GET", 206, "Expose")):
            server = http.client.HTTPConnection("127.0.0.1", self.nginx.port)
            with contextlib.closing(server):
                server.request(method, "/worlds/map", headers={"Range": "bytes=0-9"})
                reply = server.getresponse()
            self.assertEqual(reply.status, status_code)
            self.assertEqual(reply.headers["Access-Control-Allow-Origin"], "*")
            self.assertIn("Range", reply.headers[f"Access-Control-{name}-Headers"])


if __name__ == "__main__":
    unittest.main()
