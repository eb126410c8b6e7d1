"""Certificates are checked, and tokens go to their own server and nowhere else."""

import base64
import unittest

from fault_proxy import Exchange, redirect, status
from http_harness import Host, HttpTest
from web_server import make_certificate

HEADERS = ("Authorization: Bearer s3cret", "X-Api-Key: s3cret", "Cookie: a=s3cret")


class Certificates(HttpTest):
    def test_an_unknown_authority_is_refused(self) -> None:
        url = f"{self.nginx.https}/map"
        self.open_fails("certificate.*not trusted", url)
        self.open_fails("certificate.*not trusted", url, ca=make_certificate(self.folder, "other"))

    def test_a_certificate_for_another_name_is_refused(self) -> None:
        self.open_fails("certificate.*not trusted",
                        f"{self.nginx.https}/map".replace("127.0.0.1", "127.0.0.2"),
                        ca=self.nginx.authority)

    def test_the_cache_does_not_hide_a_bad_certificate(self) -> None:
        url = f"{self.nginx.https}/map"
        self.opened(url, ca=self.nginx.authority, cache=self.cache).stop()
        self.open_fails("certificate.*not trusted", url, cache=self.cache)

    def test_a_wrong_ca_file_is_named(self) -> None:
        host = self.start_host()
        self.fails("Cannot open .*lost.pem", host.create, ca=self.folder / "lost.pem")
        self.fails("map is not a CA file", host.create, ca=self.nginx.files / "map")
        damaged = self.folder / "damaged.pem"
        damaged.write_text(self.nginx.authority.read_text()[:200])
        self.open_fails("CA file", f"{self.nginx.https}/map", ca=damaged)


class Headers(HttpTest):
    def with_token(self, server: str = "", **options: object) -> Host:
        host = self.host(**options)
        host("headers", server or self.url, *HEADERS)
        return host

    def assert_secret_free(self, seen: list[Exchange]) -> None:
        self.assertTrue(seen)
        for exchange in seen:
            self.assertEqual(set(exchange.asked),
                             {"host", "range", "user-agent", "accept", "accept-encoding"})
            self.assertNotIn("s3cret", exchange.target + str(exchange.asked))

    def test_they_reach_their_server_and_can_be_renewed(self) -> None:
        host = self.with_token()
        self.proxy.always = lambda each: each.target == "/map" and redirect("/private/map")(each)
        host.open(self.url)
        self.check_read(host)
        self.assertEqual({each.asked["x-api-key"] for each in self.proxy.seen}, {"s3cret"})
        host("headers", self.proxy.url, "Authorization: Bearer old")
        self.read_fails("403", host)
        host("headers", self.proxy.url.upper(), HEADERS[0])
        self.check_read(host)
        self.assertNotIn("x-api-key", self.proxy.seen[-1].asked)

    def test_a_redirect_to_another_port_gets_none(self) -> None:
        other = self.start_proxy()
        for location in (f"{other.url}/map", other.url.removeprefix("http:") + "/map"):
            self.proxy.always = redirect(location)
            host = self.with_token()
            host.open(f"{self.url}?token=s3cret".replace("//", "//me:s3cret@"))
            self.check_read(host)
        self.assert_secret_free(other.seen)

    def test_a_redirect_to_another_host_gets_none(self) -> None:
        other = self.start_proxy(("127.0.0.2", self.proxy.server_address[1]))
        self.proxy.next = [redirect(f"{other.url}/map")]
        host = self.with_token()
        host.open(self.url)
        self.check_read(host)
        self.assert_secret_free(other.seen)

    def test_another_scheme_or_another_map_gets_none(self) -> None:
        for server in (self.url.replace("http", "https"), self.nginx.http):
            self.with_token(server).open(self.url)
        self.assert_secret_free(self.proxy.seen)

    def test_a_password_in_the_url_goes_to_its_server(self) -> None:
        self.check_read(self.opened(self.url.replace("//", "//me:s3cret@")))
        self.assertEqual({each.asked["authorization"] for each in self.proxy.seen},
                         {"Basic " + base64.b64encode(b"me:s3cret").decode()})

    def test_a_bad_header_is_refused_and_not_repeated(self) -> None:
        host = self.with_token()
        for header, words in (("A: s3cret<>B: c", "line break"), ("A: s3cret>", "line break"),
                              ("A: s3cret<", "line break"), ("Bearer s3cret", "Name: value"),
                              (": s3cret", "Name: value"), ("s3cret:", "no value"),
                              ("RANGE: s3cret", "ranges"), ("A: " + "s3cret" * 3000, "longer")):
            message = self.fails(f"number 2 .*{words}", host, "headers", self.url, "A: b", header)
            self.assertNotIn("s3cret", message)
        self.fails("limit is 64", host, "headers", self.url, *["A: b"] * 65)
        host.open(f"{self.proxy.url}/private/map")

    def test_no_message_log_or_cache_holds_a_secret(self) -> None:
        url = f"{self.url}?token=s3cret#s3cret".replace("//", "//s3cret:s3cret@")
        host = self.with_token(cache=self.cache, attempts=1)
        host.open(url)
        self.check_read(host)
        said = []
        for fault in (lambda each: each.replace(403, b"s3cret"),
                      redirect(url.replace("http", "ftp")),
                      redirect(f"{self.proxy.url}s3cret/"), status(500, x_token="s3cret")):
            self.proxy.next = [fault]
            said.append(self.read_fails(f"Cannot read {self.url}: ", host))
        self.proxy.unplug()
        host.open(url)
        said.append(self.read_fails("cannot be reached", host))
        for bad in (f"{self.proxy.url}s3cret/x", "https://?s3cret",
                    self.url + "?" + "s3cret" * 3000):
            said.append(self.fails("not valid", host.open, bad))
        host.stop()
        self.assertIn("from the cache", host.log())
        self.assertNotIn("s3cret", str(said) + host.log())
        self.assertTrue(list(self.cache.iterdir()))
        for file in self.cache.iterdir():
            self.assertNotIn(b"s3cret", file.name.encode() + file.read_bytes())


if __name__ == "__main__":
    unittest.main()
