"""What differs on Windows for terrain-tool: names, streams, the console, and WGL."""

import http.server
import json
import os
import pty
import re
import select
import shutil
import struct
import subprocess
import threading
import unittest

from wine_harness import PATIENCE_SECONDS, PROGRAMS, ROOT, SCRIPTS, WineTest

TOOL = PROGRAMS / "terrain-tool.exe"
MAP = f"{SCRIPTS}.tif"


class RangeHandler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    content = b""

    def do_GET(self) -> None:
        first, last = map(int, self.headers["Range"].removeprefix("bytes=").split("-"))
        part = self.content[first:last + 1]
        self.send_response(206)
        self.send_header("Content-Range",
                         f"bytes {first}-{first + len(part) - 1}/{len(self.content)}")
        self.send_header("Content-Length", str(len(part)))
        self.send_header("ETag", '"1"')
        self.end_headers()
        self.wfile.write(part)


class Tool(WineTest):
    def setUp(self) -> None:
        super().setUp()
        shutil.copy(ROOT / "data/jacksboro.tif", self.folder / MAP)

    def tool(self, *arguments: str, given: bytes = b"") -> bytes:
        return self.run_program(TOOL, *arguments, given=given).stdout

    def refusal(self, *arguments: str, given: bytes = b"") -> str:
        return self.run_program(TOOL, *arguments, given=given, status=1).stderr.decode()

    def test_names_in_any_script_are_read_written_and_reported(self) -> None:
        self.tool("bake", MAP, "-o", f"{SCRIPTS}.terrain")
        self.tool("export", f".\\{SCRIPTS}.terrain", "-o", f"{SCRIPTS} 2.tif")
        self.assertEqual({path.name for path in self.folder.iterdir()},
                         {MAP, f"{SCRIPTS}.terrain", f"{SCRIPTS} 2.tif"})
        self.assertEqual(json.loads(self.tool("info", f"{SCRIPTS} 2.tif", "--json"))["max"],
                         1076)
        self.assertIn(f"{SCRIPTS}.png", self.refusal("info", f"{SCRIPTS}.png"))

    def test_an_input_is_kept_however_it_is_spelt(self) -> None:
        before = (self.folder / MAP).read_bytes()
        for spelling in (f".\\{MAP}", MAP.upper(), f"C:\\{self.folder.name}/{MAP}"):
            self.assertIn("Will not replace", self.refusal("export", MAP, "-o", spelling))
        self.assertEqual((self.folder / MAP).read_bytes(), before)

    def test_wildcards_are_expanded(self) -> None:
        for name in ("N46E007.hgt", "N46E008.hgt"):
            (self.folder / name).write_bytes(b"\1\1" * 1201 * 1201)
        self.assertEqual(json.loads(self.tool("info", "N46*.hgt", "--json"))["width"], 2401)

    def test_the_streams_carry_bytes_unchanged(self) -> None:
        # In text mode, the byte 26 would end the input, and each line would gain a return.
        answers = self.tool("sample", MAP, given=b"-1 -1\r\n# \x1a\n-2 -2\n")
        self.assertEqual(answers, b"outside\noutside\n")

    def test_it_answers_one_question_at_a_time(self) -> None:
        with subprocess.Popen(["wine", TOOL, "sample", MAP], cwd=self.folder, bufsize=0,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE) as tool:
            assert tool.stdin and tool.stdout
            tool.stdin.write(b"-1 -1\n")
            self.assertTrue(select.select([tool.stdout], [], [], PATIENCE_SECONDS)[0])
            self.assertEqual(tool.stdout.readline(), b"outside\n")

    def test_a_console_shows_any_script(self) -> None:
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        subprocess.run(["setsid", "--ctty", "--wait", "wine", TOOL, "info", "höhe-высота.png"],
                       cwd=self.folder, stdin=theirs, stdout=theirs, stderr=theirs,
                       timeout=PATIENCE_SECONDS)
        self.addCleanup(os.close, theirs)
        shown = ""
        while ".png" not in shown and select.select([ours], [], [], 60)[0]:
            shown += re.sub(r"\x1b\[[\d?;]*\w", "", os.read(ours, 65536).decode())
        self.assertIn("höhe-высота.png", shown)

    def test_it_streams_a_map_from_a_web_server(self) -> None:
        self.tool("bake", MAP, "-o", "map.terrain")
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), RangeHandler)
        RangeHandler.content = (self.folder / "map.terrain").read_bytes()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        places = b"100 200\n9000 7000\n"
        address = f"http://127.0.0.1:{server.server_port}/map.terrain"
        self.assertEqual(self.tool("sample", address, given=places),
                         self.tool("sample", "map.terrain", given=places))

    def test_it_renders_with_tessellation(self) -> None:
        (self.folder / f"{SCRIPTS}.txt").write_bytes(b"9000 2000 9000 15000 400 15000\r\n")
        frame = json.loads(self.tool(
            "render", MAP, "--path", f"{SCRIPTS}.txt", "--size", "160x90", "--bare", "--json",
            "--set", "look.style=hillshade", "-o", f"{SCRIPTS}.png", "--mesh", "NUL"))
        self.assertGreater(frame["triangles"], 100)
        self.assertGreater(frame["max_level"], 1)
        picture = (self.folder / f"{SCRIPTS}.png").read_bytes()
        self.assertEqual(struct.unpack_from(">II", picture, 16), (160, 90))
        self.assertGreater(len(picture), 5000, "A blank picture takes far less.")


if __name__ == "__main__":
    unittest.main()
