"""Each thing that a server or a network does wrong gets a recovery or a clear message."""

import email.utils
import gzip
import random
import time
import unittest

from fault_proxy import Exchange, Tunnel, both, cut, framed, stall, status, web_page, with_headers
from http_harness import FIRST_READ, MIB, Failure, HttpTest, wait_until


class Statuses(HttpTest):
    def test_a_refusal_is_named_and_not_tried_again(self) -> None:
        self.open_fails(r"Cannot read .*/lost: .*HTTP 404: it has no such file",
                        f"{self.proxy.url}/lost")
        self.open_fails("HTTP 403: it refuses access", f"{self.proxy.url}/private/map")
        self.assertEqual(len(self.proxy.seen), 2)

    def test_a_refusal_midway_fails_only_that_read(self) -> None:
        host = self.opened()
        for code in (400, 401, 403, 404, 204, 304):
            self.proxy.next = [lambda exchange, code=code: exchange.replace(code)]
            self.read_fails(f"HTTP {code}", host)
            self.check_read(host)

    def test_a_busy_server_is_tried_again_ever_more_slowly(self) -> None:
        self.proxy.next = [status(503), status(500), status(429)]
        host = self.opened()
        times = [each.time for each in self.proxy.seen]
        for index, least in enumerate((0.125, 0.25, 0.5)):
            self.assertGreaterEqual(times[index + 1] - times[index], least)
        self.assertEqual(host.stats().retries, 3)

    def test_attempts_run_out_and_reads_work_again_later(self) -> None:
        host = self.opened(attempts=3)
        self.proxy.always = status(502)
        self.read_fails("HTTP 502.*Try again later", host)
        self.assertEqual(len(self.proxy.seen), 1 + 3)
        self.proxy.always = None

        def works() -> bool:
            try:
                self.check_read(host)
            except Failure:
                return False
            return True

        wait_until(works)

    def test_retry_after_is_waited_out(self) -> None:
        def in_two_seconds(exchange: Exchange) -> None:
            status(503, retry_after=email.utils.formatdate(time.time() + 2, usegmt=True))(exchange)

        for fault in (status(429, retry_after="1"), in_two_seconds):
            self.proxy.next = [fault]
            self.opened()
            self.assertGreaterEqual(self.proxy.seen[-1].time - self.proxy.seen[-2].time, 0.95)

    def test_a_long_retry_after_fails_reads_without_asking(self) -> None:
        host = self.opened()
        self.proxy.next = [status(429, retry_after="3600")]
        for _ in range(3):
            self.read_fails("HTTP 429", host)
        self.assertEqual(len(self.proxy.seen), 2)


class Connections(HttpTest):
    def test_no_server(self) -> None:
        self.proxy.unplug()
        self.open_fails("cannot be reached", attempts=2)

    def test_a_cut_reply_is_taken_up_where_it_ended(self) -> None:
        host = self.opened(attempts=1)
        self.proxy.next = [cut(10_000), cut(7000), both(cut(5000), framed("close"))]
        self.check_read(host, (100_000, 50_000))
        self.assertEqual([each.range()[0] for each in self.proxy.seen[1:]],
                         [100_000, 110_000, 117_000, 122_000])

    def test_a_cut_while_opening(self) -> None:
        self.proxy.next = [cut(-1), cut(5000)]
        self.check_read(self.opened(), (0, 30_000))

    def test_replies_that_are_always_cut(self) -> None:
        host = self.opened(attempts=2)
        self.proxy.always = cut(10)
        self.read_fails("cut short", host)
        self.open_fails("cut short", attempts=2)

    def test_a_stall_is_given_up_and_tried_again(self) -> None:
        self.proxy.next = [stall(), None, stall(3000)]
        self.check_read(self.opened(stall=0.3, attempts=100))

    def test_a_stall_that_lasts(self) -> None:
        self.proxy.always = stall(10)
        self.open_fails(r"stalled.* 0\.2 s", stall=0.2, attempts=3)

    def test_a_dead_http2_connection_is_replaced(self) -> None:
        tunnel = Tunnel(self.nginx.http2_port)
        self.addCleanup(tunnel.stop)
        host = self.opened(f"{tunnel.url}/map", ca=self.nginx.authority, stall=0.5, attempts=100)
        tunnel.dead = list(tunnel.clients)
        self.check_read(host, *((50_000 * i, 1000) for i in range(1, 9)))
        self.check_read(host)
        self.assertGreater(len(tunnel.clients), len(tunnel.dead))

    def test_any_mixture_of_faults_gives_the_right_bytes(self) -> None:
        chance = random.Random(2)
        faults = [None, cut(2000), cut(9000), framed("chunked"), framed("close")] * 6
        faults += [status(503), cut(-1), cut(0), web_page]
        host = self.opened(attempts=100, cache=self.cache)
        self.proxy.next = chance.choices(faults, k=150)
        for _ in range(3):
            self.check_read(host, *((chance.randrange(MIB - 30_000), chance.randint(1, 30_000))
                                    for _ in range(24)))


class Contents(HttpTest):
    def ranged(self, exchange: Exchange, offset: int, count: int) -> None:
        exchange.body = self.contents[offset : offset + count]
        exchange.headers["content-range"] = f"bytes {offset}-{offset + count - 1}/{MIB}"

    def test_a_server_that_sends_less_or_more_than_was_asked(self) -> None:
        self.proxy.always = lambda each: self.ranged(each, each.range()[0], 5000)
        self.check_read(self.opened(), (0, 40_000))
        self.proxy.always = lambda each: self.ranged(each, each.range()[0] & ~0x3FFFF, 0x40000)
        self.check_read(self.opened(), (250_000, 50_000))

    def test_the_wrong_range_is_never_taken(self) -> None:
        for fault in (lambda each: self.ranged(each, 500_001, 20_000),
                      lambda each: self.ranged(each, 0, 20_000),
                      lambda each: each.headers.pop("content-range"),
                      with_headers(content_range="bytes 500000-519999/*"),
                      with_headers(content_range=f"bytes 500000-{'9' * 30}/{'9' * 31}")):
            host = self.opened(attempts=1)
            self.proxy.next = [fault]
            self.read_fails("Content-Range", host)

    def test_ranges_ignored_in_a_small_file_fetches_it_once(self) -> None:
        for framing in ("length", "chunked", "close"):
            with self.subTest(framing=framing):
                self.proxy.always = framed(framing)
                host = self.opened(f"{self.proxy.url}/no-ranges/map")
                self.check_read(host, *((50_000 * i, 1000) for i in range(1, 9)))
                before = host.stats().requests
                self.check_read(host, (0, MIB))
                self.assertEqual(host.stats().requests, before)
                self.assertEqual(host.log().count("ignores requests for a range"), 1)

    def test_a_whole_file_that_is_cut_starts_again(self) -> None:
        host = self.opened(f"{self.proxy.url}/no-ranges/map")
        self.proxy.next = [cut(600_000), both(cut(600_000), framed("close"))]
        self.check_read(host, (100_000, 1000), (900_000, 1000))

    def test_ranges_ignored_in_a_large_file_is_refused_early(self) -> None:
        for framing in ("length", "chunked"):
            self.proxy.always = framed(framing)
            host = self.host(whole=100_000)
            self.fails("ignores requests for a range.*honours the Range header", host.open,
                       f"{self.proxy.url}/no-ranges/map")
            self.assertLess(host.stats().fetched, MIB / 4)

    def test_ranges_ignored_once_midway(self) -> None:
        def whole(exchange: Exchange) -> None:
            exchange.status, exchange.body = 200, self.contents

        for limit in (0, FIRST_READ):
            host = self.opened(whole=limit)
            self.proxy.next = [whole]
            self.check_read(host)

    def test_a_server_that_would_compress_is_asked_not_to(self) -> None:
        self.check_read(self.opened(f"{self.proxy.url}/gzip/map"))
        self.assertEqual({each.asked["accept-encoding"] for each in self.proxy.seen}, {"identity"})

    def test_a_server_that_compresses_anyway(self) -> None:
        self.nginx.publish("map.gz", gzip.compress(self.contents, 1))
        self.open_fails("compressed.*Content-Encoding", f"{self.nginx.http}/gzip-always/map")
        self.proxy.always = with_headers(content_encoding="aws-chunked")
        self.check_read(self.opened())

    def test_a_web_page_in_place_of_the_map(self) -> None:
        self.proxy.next = [web_page, both(web_page, with_headers(content_type="text/plain"))]
        self.open_fails("web page")
        self.open_fails("web page")
        host = self.opened(attempts=1)
        self.proxy.always = web_page
        self.read_fails("web page", host)

    def test_a_map_that_is_only_labelled_as_a_page(self) -> None:
        self.check_read(self.opened(f"{self.nginx.http}/as-html/map"))


if __name__ == "__main__":
    unittest.main()
