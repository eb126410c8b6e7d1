"""A file that changes on the server is never mixed with the old one."""

import email.utils
import os
import time
import unittest

from fault_proxy import Exchange, both, cut, framed, with_headers, without
from http_harness import FIRST_READ, MIB, HttpTest, noise


def weak_tag(exchange: Exchange) -> None:
    exchange.headers["etag"] = "W/" + exchange.headers["etag"]


UNMARKED = without("etag", "last-modified")
SERVERS = {
    "both": None,
    "tag alone": without("last-modified"),
    "weak tag alone": both(weak_tag, without("last-modified")),
    "time alone": without("etag"),
    "weak tag that never changes": with_headers(etag='W/"1"'),
}


class Versions(HttpTest):
    def change_all_but_the_start(self, age: float) -> None:
        self.publish(self.contents[:FIRST_READ] + noise(MIB, seed=int(age))[FIRST_READ:], age)

    def test_a_change_of_the_same_length_shows(self) -> None:
        for age, (name, fault) in enumerate(SERVERS.items(), 10):
            with self.subTest(server=name):
                self.proxy.always = fault
                host = self.opened(cache=self.cache)
                self.check_read(host)
                self.change_all_but_the_start(age * 10)
                self.read_fails("has changed on the server", host)
                self.check_read(self.opened(cache=self.cache))

    def test_with_no_marks_a_change_of_length_shows(self) -> None:
        self.proxy.always = UNMARKED
        for length in (MIB + 1, MIB - 1, 100_000):
            host = self.opened()
            self.publish(noise(length, seed=2))
            self.read_fails("has changed on the server", host)

    def test_with_no_marks_nothing_is_cached(self) -> None:
        self.proxy.always = UNMARKED
        self.check_read(self.opened(cache=self.cache))
        self.change_all_but_the_start(50)
        self.check_read(self.opened(cache=self.cache))
        self.assertEqual(list(self.cache.iterdir()), [])

    def test_with_no_marks_a_file_without_checksums_comes_in_one_reply(self) -> None:
        self.proxy.always = UNMARKED
        self.publish(noise(MIB, version=1))
        host = self.opened()
        self.check_read(host)
        self.nginx.publish("map", noise(MIB, seed=2, version=1))
        self.check_read(host, (0, MIB))
        self.open_fails("no ETag or Last-Modified", whole=MIB - 1)

    def test_a_whole_file_must_be_the_one_that_was_opened(self) -> None:
        self.proxy.always = both(UNMARKED, framed("chunked"))
        for changed in (noise(MIB, 2, version=1), noise(MIB + 1, version=1)):
            self.publish(noise(MIB, version=1))
            host = self.opened()
            self.publish(changed)
            self.read_fails("has changed on the server", host)

    def test_a_change_between_the_halves_of_a_cut_reply(self) -> None:
        host = self.opened(cache=self.cache)
        self.proxy.next = [both(cut(10_000), lambda _: self.change_all_but_the_start(50))]
        self.read_fails("has changed on the server", host)

    def test_a_change_that_keeps_time_and_length_is_not_served_from_the_cache(self) -> None:
        self.check_read(self.opened(cache=self.cache))
        modified = (self.nginx.files / "map").stat().st_mtime
        self.publish(noise(MIB, seed=2))
        os.utime(self.nginx.files / "map", (modified, modified))
        self.check_read(self.opened(cache=self.cache))
        self.assertEqual(len({each.headers["etag"] for each in self.proxy.seen}), 1)

    def test_a_file_written_in_this_second_is_opened_in_the_next(self) -> None:
        self.publish(noise(MIB, version=1))

        def change_within_the_second(exchange: Exchange) -> None:
            exchange.headers["date"] = exchange.headers["last-modified"]
            modified = (self.nginx.files / "map").stat().st_mtime
            self.publish(noise(MIB, seed=2, version=1))
            os.utime(self.nginx.files / "map", (modified, modified))

        self.proxy.next = [change_within_the_second]
        self.check_read(self.opened(), (0, 100), (500_000, 100))

    def test_a_reply_that_stops_naming_its_version_is_not_taken(self) -> None:
        host = self.opened(attempts=1)
        self.proxy.always = UNMARKED
        self.read_fails("no longer says which version", host)

    def test_what_is_no_change(self) -> None:
        host = self.opened(attempts=1)
        for fault in (weak_tag, without("etag"), without("last-modified"),
                      with_headers(last_modified="Thu, 01 Jan 2015 00:00:00 GMT")):
            self.proxy.next = [fault]
            self.check_read(host)

    def test_a_server_that_always_gives_the_present_time(self) -> None:
        def now(exchange: Exchange) -> None:
            date = email.utils.formatdate(time.time() + len(self.proxy.seen), usegmt=True)
            exchange.headers |= {"date": date, "last-modified": date}

        self.proxy.always = both(without("etag"), now)
        self.check_read(self.opened())


if __name__ == "__main__":
    unittest.main()
