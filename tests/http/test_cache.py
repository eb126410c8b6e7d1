"""The cache on disk: second visits, no network, its bound, damage, and other processes."""

import random
import shutil
import unittest

from fault_proxy import stall, status, with_headers
from http_harness import FIRST_READ, MIB, Host, HttpTest, noise

VISITED = ((100_000, 30_000), (130_000, 100_000), (220_000, 20_000), (MIB - 5000, 5000))
REGROUPED = ((0, FIRST_READ), (100_000, 140_000), (129_999, 2), (150_000, 85_000), (MIB - 1, 1))


class CacheTest(HttpTest):
    def visit(self, url: str = "", **options: object) -> None:
        host = self.opened(url, cache=self.cache, **options)
        self.check_read(host, *VISITED)
        host.stop()
        self.proxy.seen.clear()

    def bytes_on_disk(self) -> int:
        return sum(-(-file.stat().st_size // 4096) * 4096 for file in self.cache.glob("*.range"))


class Visits(CacheTest):
    def test_a_second_visit_is_one_request_however_reads_are_joined(self) -> None:
        self.visit()
        host = self.opened(cache=self.cache)
        self.check_read(host, *REGROUPED)
        self.assertEqual([each.range() for each in self.proxy.seen], [(0, FIRST_READ)])
        self.assertEqual(host.stats().from_cache, sum(count for _, count in REGROUPED[1:]))

    def test_only_what_is_missing_is_fetched(self) -> None:
        self.visit()
        host = self.opened(cache=self.cache)
        self.check_read(host, (90_000, 20_000))
        self.check_read(host, (200_000, MIB - 200_000))
        self.assertEqual([each.range() for each in self.proxy.seen[1:]],
                         [(90_000, 10_000), (240_000, MIB - 245_000)])

    def test_a_server_that_ignores_ranges_is_cached_too(self) -> None:
        self.visit(f"{self.proxy.url}/no-ranges/map")
        self.check_read(self.opened(f"{self.proxy.url}/no-ranges/map", cache=self.cache), (0, MIB))
        self.assertEqual(len(self.proxy.seen), 1)

    def test_a_new_signature_costs_nothing(self) -> None:
        self.visit(f"{self.url}?X-Amz-Signature=1")
        host = self.opened(f"{self.url}?X-Amz-Signature=2", cache=self.cache)
        self.check_read(host, *REGROUPED)
        self.assertEqual(len(self.proxy.seen), 1)

    def test_files_that_differ_only_in_their_middle_and_their_url_stay_apart(self) -> None:
        self.proxy.always = with_headers(etag='"1"', last_modified="Mon, 01 Jan 2024 00:00:00 GMT")
        urls = (self.url, f"{self.url}?player=1", f"{self.url}?player=2",
                self.url.replace("//", "//ann:a@"), self.url.replace("//", "//bob:b@"))
        for seed, url in enumerate(urls):
            self.publish(self.contents[:FIRST_READ] + noise(MIB - FIRST_READ, seed))
            self.visit(url)

    def test_a_file_that_varies_with_our_headers_is_not_kept(self) -> None:
        for vary, kept in (("Origin, x-KEY", False), ("*", False),
                           ("Accept-Encoding,X-Keys, X, Cookie", True)):
            self.proxy.always = with_headers(vary=vary)
            host = self.host(cache=self.cache)
            host("headers", self.url, "Accept: */*", "X-Key: 1")
            host.open(self.url)
            self.check_read(host)
            host.stop()
            self.assertEqual(any(self.cache.iterdir()), kept, vary)

    def test_no_store_is_obeyed(self) -> None:
        self.visit(f"{self.proxy.url}/no-store/map")
        self.assertEqual(list(self.cache.iterdir()), [])

    def test_it_is_private(self) -> None:
        self.visit()
        paths = [self.cache, *self.cache.iterdir()]
        self.assertEqual({path.stat().st_mode & 0o77 for path in paths}, {0})


class NoNetwork(CacheTest):
    def check_offline(self, url: str = "", **options: object) -> Host:
        host = self.opened(url, cache=self.cache, **options)
        self.check_read(host, *REGROUPED)
        self.assertIn("from the cache", host.log())
        return host

    def test_visited_bytes_open_and_others_fail_at_once(self) -> None:
        self.visit()
        self.proxy.unplug()
        host = self.check_offline()
        self.read_fails("cannot be reached", host)
        self.check_read(host, *VISITED)
        self.assertEqual(host.stats().retries, 0)

    def test_a_server_that_stalls_or_is_broken(self) -> None:
        self.visit()
        for fault in (stall(), status(503), status(503, retry_after="20")):
            self.proxy.always = fault
            host = self.check_offline(stall=0.2, attempts=2)
        self.assertEqual(host.stats().requests, 1)

    def test_the_network_comes_back(self) -> None:
        self.visit()
        self.proxy.next = [status(503)]
        host = self.check_offline(attempts=1)
        self.check_read(host, (500_000, 1000))
        self.publish(noise(MIB, seed=2), age=50)
        self.read_fails("has changed", host, 600_000)

    def test_a_cache_that_cannot_stand_in_leaves_the_opening_to_the_server(self) -> None:
        self.visit()
        next(self.cache.glob(f"*-0-{FIRST_READ:x}.range")).unlink()
        self.publish(noise(MIB, seed=2), age=50)
        self.proxy.next = [status(503, retry_after="3")]
        self.check_read(self.opened(cache=self.cache))

    def test_a_refusal_is_not_overruled(self) -> None:
        self.visit()
        for code in (403, 404):
            self.proxy.always = status(code)
            self.open_fails(f"HTTP {code}", cache=self.cache)

    def test_the_last_version_opens_and_has_none_of_the_one_before(self) -> None:
        self.visit()
        self.publish(noise(MIB, seed=2), age=50)
        self.opened(cache=self.cache).stop()
        self.proxy.unplug()
        host = self.opened(cache=self.cache)
        self.check_read(host, (0, FIRST_READ))
        self.read_fails("cannot be reached", host, 130_000)

    def test_a_query_names_the_file_but_its_signature_does_not(self) -> None:
        self.visit(f"{self.url}?id=1&X-Amz-Date=1&X-Amz-Signature=a")
        self.proxy.unplug()
        self.check_offline(f"{self.url}?id=1&X-Amz-Date=2&X-Amz-Signature=b")
        self.open_fails("cannot be reached", f"{self.url}?id=2&X-Amz-Date=1&X-Amz-Signature=a",
                        cache=self.cache, attempts=1)

    def test_which_urls_are_one_file(self) -> None:
        host = self.start_host()
        plain = host("identity", "https://example.com/a")
        for same in ("HTTPS://Example.com:443/b/../a#c", "https://example.com/a?",
                     "https://example.com/a?Expires=1&Signature=2&Key-Pair-Id=3",
                     "https://example.com/a?sv=1&se=2&sr=b&sp=r&sig=3",
                     "https://example.com/a?X-Goog-Date=1&X-Goog-Signature=2"):
            self.assertEqual(host("identity", same), plain, same)
        for other in ("http://example.com/a", "https://example.com/A", "https://example.com:1/a",
                      "https://example.com/a?st=1", "https://example.com/a?token=1",
                      "https://me@example.com/a", "nothing"):
            self.assertNotEqual(host("identity", other), plain, other)


class Hardships(CacheTest):
    def test_any_damage_costs_only_a_request(self) -> None:
        damages = (lambda old: old[: len(old) // 2], lambda old: b"", lambda old: bytes(len(old)),
                   lambda old: old[:9] + bytes([old[9] ^ 1]) + old[10:])
        self.visit()
        for damage in damages:
            for file in self.cache.iterdir():
                file.write_bytes(damage(file.read_bytes()))
            self.visit()
        self.proxy.unplug()
        self.check_read(self.opened(cache=self.cache), *REGROUPED)

    def test_entries_under_each_others_names_are_not_taken(self) -> None:
        host = self.opened(cache=self.cache)
        self.check_read(host, (100_000, 0x777), (200_000, 0x777))
        host.stop()
        one, other = self.cache.glob("*-777.range")
        shutil.copy(one, other)
        self.check_read(self.opened(cache=self.cache), (100_000, 0x777), (200_000, 0x777))

    def test_damage_with_no_network_is_an_error(self) -> None:
        self.visit()
        self.proxy.unplug()
        host = self.opened(cache=self.cache)
        for file in self.cache.iterdir():
            file.write_bytes(bytes(file.stat().st_size))
        self.read_fails("cannot be reached", host, 130_000)
        self.open_fails("cannot be reached", cache=self.cache, attempts=1)

    def test_a_folder_that_cannot_be_used_is_only_a_warning(self) -> None:
        self.cache.write_text("in the way")
        host = self.opened(cache=self.cache)
        self.check_read(host)
        self.assertIn("will not be kept", host.log())

    def test_the_folder_may_be_removed_in_use(self) -> None:
        host = self.opened(cache=self.cache)
        self.check_read(host)
        shutil.rmtree(self.cache)
        self.check_read(host)
        self.assertTrue(list(self.cache.iterdir()))

    def test_it_stays_in_its_bound_and_still_opens_offline(self) -> None:
        self.publish(noise(5 * MIB))
        self.cache.mkdir()
        others = [self.cache / name for name in ("notes.txt", "1-2-3.range")]
        for other in others:
            other.write_text("")
        host = self.opened(cache=self.cache, cache_bytes=MIB)
        for offset in range(0, 5 * MIB - 50_000, 50_000):
            self.check_read(host, (offset, 50_000))
            self.assertLessEqual(self.bytes_on_disk(), MIB)
        self.assertGreater(self.bytes_on_disk(), MIB * 0.75)
        self.assertTrue(all(other.exists() for other in others))
        self.proxy.unplug()
        second = self.opened(cache=self.cache, cache_bytes=MIB)
        self.check_read(second, (0, 100_000), (offset - 200_000, 250_000))
        self.read_fails("cannot be reached", second, 2 * MIB)

    def test_processes_share_it_while_some_are_killed(self) -> None:
        self.publish(noise(3 * MIB))
        url = f"{self.nginx.http}/map"
        chance = random.Random(3)
        hosts = [self.opened(url, cache=self.cache, cache_bytes=MIB) for _ in range(4)]
        for turn in range(12):
            offsets = [[chance.randrange(60) * 50_000 for _ in range(8)] for _ in hosts]
            for host, own in zip(hosts, offsets):
                host.send("read", *sum(((offset, 50_000) for offset in own), ()))
            for index, (host, own) in enumerate(zip(hosts, offsets)):
                if index == 1 and turn % 2:
                    host.kill()
                    hosts[index] = self.opened(url, cache=self.cache, cache_bytes=MIB)
                else:
                    self.assertTrue(host.receive() == [self.contents[at : at + 50_000].hex()
                                                       for at in own])
        for host in hosts:
            host.stop()
        self.assertLessEqual(self.bytes_on_disk(), MIB * 1.5)


if __name__ == "__main__":
    unittest.main()
