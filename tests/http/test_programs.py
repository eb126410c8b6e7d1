"""The tool and the viewer, with a URL for their MAP."""

import json
import os
import subprocess
import time
import unittest
from typing import Any

from fault_proxy import Exchange, redirect
from http_harness import FIXTURES, HttpTest

TOOL, VIEWER = os.environ["TERRAIN_TOOL"], os.environ.get("TERRAIN_VIEWER", "")
POINTS = b"10 20\n300.5 200\n500 7\n"
CHEAP = ("--set", "look.style=plain", "--set", "scene.plants=off")


class ProgramTest(HttpTest):
    def setUp(self) -> None:
        super().setUp()
        self.path = self.nginx.files / "map.terrain"
        if not self.path.exists():
            self.start_host()("bake", self.path, 513, 1)
        self.publish(self.path.read_bytes())
        self.cache = self.folder / "caches/terrain/http"
        self.environment = os.environ | {
            "XDG_CACHE_HOME": str(self.folder / "caches"), "SDL_VIDEODRIVER": "offscreen",
            "XDG_DATA_HOME": str(self.folder / "data"),
            "MESA_SHADER_CACHE_DIR": str(self.nginx.folder)}

    def run_program(self, *command: Any, status: int = 0, given: bytes = b"") -> tuple[bytes, str]:
        done = subprocess.run(command, cwd=self.folder, env=self.environment, input=given,
                              capture_output=True, check=False)
        errors = done.stderr.decode()
        self.assertEqual(done.returncode, status, f"{command}: {errors}")
        self.assertNotIn(b"s3cret", done.stdout + done.stderr)
        return done.stdout, errors

    def tool(self, *arguments: Any, given: bytes = b"") -> bytes:
        return self.run_program(TOOL, *arguments, given=given)[0]

    def refused(self, status: int, words: str, *arguments: Any) -> None:
        self.assertRegex(self.run_program(TOOL, *arguments, status=status)[1], words)

    def assert_no_file_has_the_secret(self) -> None:
        for path in self.folder.rglob("*"):
            if path.is_file() and path.name != "headers.txt":
                self.assertNotIn(b"s3cret", path.name.encode() + path.read_bytes())


class Tool(ProgramTest):
    def test_every_command_gives_what_it_gives_from_disk(self) -> None:
        url = f"{self.nginx.https}/signed/map?token=s3cret"
        for command, *options, given, written in (
                ("sample", POINTS, ""), ("raycast", b"0 2000 0 1 -5 1\n", ""),
                ("scatter", "--area", "0,0,200,200", b"", ""),
                ("bake", "-o", "out.terrain", b"", "out.terrain"),
                ("export", "-o", "out.tif", b"", "out.tif")):
            with self.subTest(command=command):
                results = []
                for source in ([self.path], [url, "--http-ca", self.nginx.authority]):
                    output = self.tool(command, *source, *options, given=given)
                    results.append((self.folder / written).read_bytes() if written else output)
                self.assertTrue(results[0] and results[0] == results[1])
        info = json.loads(self.tool("info", url, "--json", "--http-ca", self.nginx.authority))
        self.assertEqual(info, json.loads(self.tool("info", self.path, "--json"))
                         | {"map": [f"{self.nginx.https}/signed/map"]})
        self.assert_no_file_has_the_secret()

    def test_saved_edits_from_disk_apply_to_a_map_on_a_server(self) -> None:
        (self.folder / "a.raw").write_bytes(bytes(range(200)) * 70)
        self.tool("bake", "a.raw", "--set", "import.raw_type=u8", "--set", "import.raw_size=200x70",
                  "-o", "a.terrain")
        self.publish((self.folder / "a.terrain").read_bytes())
        exported = []
        for source in ("a.terrain", self.url):
            self.tool("export", source, "--edits", FIXTURES / "v1.edits", "-o", "a.tif")
            exported.append((self.folder / "a.tif").read_bytes())
        self.assertTrue(exported[0] == exported[1])

    def test_the_cache_is_on_unless_it_is_turned_off(self) -> None:
        heights = self.tool("sample", self.url, "--http-cache-mb", "0", given=POINTS)
        self.assertFalse(self.cache.exists())
        self.tool("sample", self.url, given=POINTS)
        self.proxy.seen.clear()
        self.assertEqual(self.tool("sample", self.url, given=POINTS), heights)
        self.assertEqual(len(self.proxy.seen), 1)
        self.proxy.unplug()
        output, errors = self.run_program(TOOL, "sample", self.url, given=POINTS)
        self.assertEqual(output, heights)
        self.assertIn("from the cache", errors)
        _, errors = self.run_program(TOOL, "export", self.url, "-o", "a.tif", status=1)
        self.assertIn("cannot be reached", errors.split("\n", 1)[1])
        self.assertFalse((self.folder / "a.tif").exists())

    def test_a_file_of_headers_as_people_save_it(self) -> None:
        line = b"Authorization: Bearer s3cret"
        url = f"{self.proxy.url}/private/map"
        typed = "\ufeff# Zoë 山\u010a\r\nAuthorization: Bearer\u00a0s3cret\u00a0\r\n"
        for text in (line, line + b"\r\n\r\n", b"\xef\xbb\xbf" + line + b" \t\n",
                     *(typed.encode(encoding) for encoding in ("utf-8", "utf-16-le", "utf-16-be")),
                     b"# For the store\r  " + line + b"\rX-Player: 7\r"):
            (self.folder / "headers.txt").write_bytes(text)
            self.tool("info", url, "--http-headers", "headers.txt")
        self.assertEqual(self.proxy.seen[-1].asked["x-player"], "7")
        self.tool("info", url, "--http-headers", "/dev/stdin", given=line)
        for text, words in ((line.decode().encode("utf-16-le"), "UTF-16"), (b"\n", "no headers"),
                            ("A: “s3cret”".encode("utf-16"), "number 1 .*not ASCII"),
                            (b"s3cret", "headers.txt.*Name: value"), (b"A: b\n" * 65, "64"),
                            (line * 1000, "16384 bytes")):
            (self.folder / "headers.txt").write_bytes(text)
            self.refused(1, words, "info", url, "--http-headers", "headers.txt")
        self.assert_no_file_has_the_secret()

    def test_headers_do_not_follow_a_redirect(self) -> None:
        other = self.start_proxy()
        self.proxy.always = redirect(f"{other.url}/map")
        self.tool("info", self.url, "--http-headers", "/dev/stdin", given=b"X-Key: s3cret")
        self.assertIn("x-key", self.proxy.seen[0].asked)
        self.assertEqual({"x-key" in each.asked for each in other.seen}, {False})

    def test_mistakes_are_named_without_the_secret(self) -> None:
        url = f"{self.url}?s3cret"
        self.refused(1, "HTTP 404", "info", f"{self.proxy.url}/lost?s3cret")
        self.refused(1, "not trusted", "info", f"{self.nginx.https}/map?s3cret")
        self.refused(1, "only be opened alone", "info", url, self.path)
        self.refused(1, "only be opened alone", "bake", self.path, url, "-o", "out.terrain")
        self.refused(1, "is a URL", "bake", self.path, "-o", url)
        self.refused(1, "not a URL", "info", self.path, "--edits", url)
        self.refused(1, "name of a file", "info", url, "--http-headers", "X-Key: s3cret")
        self.refused(2, "no command", url)
        for password in ("s3cret/x", "s3cret#x", "s3cret?x"):
            self.refused(2, "no command", url.replace("//", f"//me:{password}@"))
        self.refused(2, "is a URL", "info", self.path, "--http-headers", "/dev/stdin")
        self.refused(2, "whole number", "info", url, "--http-cache-mb", "-1")


@unittest.skipUnless(VIEWER, "There is no OpenGL.")
class Drawing(ProgramTest):
    def test_render_makes_the_same_mesh_from_a_server_and_with_no_network(self) -> None:
        def mesh(source: Any) -> bytes:
            self.tool("render", source, "--eye", "100,900,100", "--at", "300,500,300", "--size",
                      "160x90", "--bare", "--mesh", "a.ply", "--json", *CHEAP)
            return (self.folder / "a.ply").read_bytes()

        expected = mesh(self.path)
        self.assertTrue(mesh(f"{self.url}?s3cret") == expected)
        self.proxy.unplug()
        self.assertTrue(mesh(f"{self.url}?s3cret") == expected)

    def test_the_viewer_shows_the_map(self) -> None:
        (self.folder / "headers.txt").write_text("Authorization: Bearer s3cret")
        self.run_program(VIEWER, f"{self.nginx.http2}/private/map?s3cret", "--http-headers",
                         "headers.txt", "--http-ca", self.nginx.authority, "--size", "96x64",
                         "--screenshot", "a.png", *CHEAP)
        self.assertGreater((self.folder / "a.png").stat().st_size, 1000)
        self.assertTrue(list(self.cache.iterdir()))
        self.assert_no_file_has_the_secret()
        _, errors = self.run_program(VIEWER, f"{self.url}-lost?s3cret", "--frames", "1", status=1)
        self.assertIn("HTTP 404", errors)

    def test_the_viewer_never_waits_and_follows_a_change(self) -> None:
        """See viewer_on_server.c. With no cache, each of its tests starts with no tiles."""
        def trickle(exchange: Exchange) -> None:
            if len(slow.seen) > len(self.proxy.seen):
                time.sleep(2)
                first = exchange.range()[0]
                exchange.body = exchange.body[:1]
                exchange.headers["content-range"] = f"bytes {first}-{first}/{len(self.contents)}"

        slow = self.start_proxy()
        slow.always = trickle
        self.start_host()("bake", self.nginx.folder / "large", 1025, 1)
        self.publish((self.nginx.folder / "large").read_bytes())
        self.host()("world", self.url)  # Counts the requests that opening takes.
        self.nginx.publish("next", self.path.read_bytes())
        self.run_program(os.environ["TERRAIN_HTTP_VIEWER"], f"{self.nginx.http}/no-store/map",
                         f"{slow.url}/no-store/map?s3cret", self.nginx.files / "map",
                         self.nginx.files / "next")


if __name__ == "__main__":
    unittest.main()
