"""Runs the example that EXAMPLE names, with the class that the command line names."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from viewer.desktop import PATIENCE_SECONDS, Desktop

EXAMPLE = os.environ["EXAMPLE"]
# Where the deferred example has its warm torch, its scorch mark and its cold torch.
LEFT, MIDDLE, RIGHT, ROW = 240, 385, 530, 290


class ExampleTest(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="terrain example ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)


class Server(ExampleTest):
    def eye_heights(self) -> list[float]:
        output = subprocess.check_output([EXAMPLE, "saved.edits"], cwd=self.folder, text=True)
        self.assertIn("Changed 8 x 8 samples", output)
        return [float(y) for y in re.findall(r"Player \d at \S+ (\S+)", output)]

    def test_its_digging_outlasts_it(self) -> None:
        first, second = self.eye_heights(), self.eye_heights()
        self.assertEqual([round(a - b, 1) for a, b in zip(first, second)], [1, 0, 0])

    @unittest.skipUnless(shutil.which("ldd"), "needs ldd")
    def test_it_links_no_graphics(self) -> None:
        libraries = subprocess.check_output(["ldd", EXAMPLE], text=True)
        self.assertIn("libc.so", libraries)
        self.assertNotRegex(libraries, r"lib(E?GL|OpenGL|SDL|glfw|X11|wayland|tiff|zstd)")


@unittest.skipUnless(shutil.which("Xvfb"), "needs Xvfb")
class WindowTest(ExampleTest):
    def setUp(self) -> None:
        super().setUp()
        self.desktop = Desktop(self.folder)
        self.addCleanup(self.desktop.close)

    def start(self, *arguments: str) -> "subprocess.Popen[bytes]":
        with open(self.folder / "log", "wb") as log:
            self.desktop.viewer = subprocess.Popen([EXAMPLE, *arguments], stderr=log,
                                                   env=self.desktop.environment)
        return self.desktop.viewer


class Minimal(WindowTest):
    def test_it_draws_ground_under_a_sky_until_it_is_closed(self) -> None:
        example = self.start()
        # The window is in the middle of the screen, from row 120 to row 480.
        self.desktop.await_that(
            "shaded ground", lambda: len(set(self.desktop.pixels(100, 400, 600, 60))) > 30)
        self.assertEqual(set(self.desktop.pixels(100, 122, 600, 4)), {204})
        example.terminate()  # SDL takes this as a request to close.
        self.assertEqual(example.wait(PATIENCE_SECONDS), 0, self.desktop.log())

    def test_it_is_short(self) -> None:
        source = Path(__file__).resolve().parents[2] / "demo/examples/minimal.c"
        self.assertLess(len(source.read_text().splitlines()), 80)


class Deferred(WindowTest):
    def test_torches_light_the_materials_round_a_scorch_mark(self) -> None:
        example = self.start()

        def channel(left: int, top: int, which: int) -> list[int]:
            """Of a square of the window, which is in the middle of the screen."""
            return list(self.desktop.pixels(left, top, 30, 20, which))

        self.desktop.await_that("lit stones", lambda: len(set(channel(LEFT, ROW, 2))) > 30)
        warm, scorched, cold = ([sum(channel(left, ROW, which)) for which in (2, 0)]
                                for left in (LEFT, MIDDLE, RIGHT))
        self.assertGreater(warm[0], 1.3 * warm[1])
        self.assertGreater(cold[1], 1.3 * cold[0])
        self.assertLess(sum(scorched), min(sum(warm), sum(cold)) / 2)
        example.terminate()
        self.assertEqual(example.wait(PATIENCE_SECONDS), 0, self.desktop.log())


class Vulkan(WindowTest):
    def ring_shows(self, left: int, top: int, width: int, height: int) -> bool:
        reds, greens = (self.desktop.pixels(left, top, width, height, which) for which in (2, 1))
        return any(red > 200 and green < 90 for red, green in zip(reds, greens))

    def test_the_ring_is_caught_in_a_window_that_changes_size(self) -> None:
        """The validation layer must have no complaint. Plants and relief are slow in software."""
        example = self.start("--validate", "plants.grow=off", "surface.relief=0",
                             "look.texture_size=32")
        desktop = self.desktop
        desktop.await_line("Escape quits")
        window = desktop.xdotool("search", "--sync", "--name", "terrain with Vulkan").strip()
        desktop.xdotool("windowsize", "--sync", window, "120", "80", "windowmove", "--sync", window,
                        "0", "0", "windowfocus", "--sync", window)
        desktop.await_that("the ring", lambda: self.ring_shows(40, 30, 40, 50))
        desktop.xdotool("windowsize", "--sync", window, "300", "100")
        desktop.await_that("the ring in the new middle", lambda: self.ring_shows(130, 40, 40, 60)
                           and not self.ring_shows(40, 30, 40, 50))
        desktop.await_that("shaded ground", lambda: len(set(desktop.pixels(200, 80, 99, 19))) > 10)
        desktop.xdotool("keydown", "Up")
        desktop.await_line("Rings: 1")
        desktop.xdotool("keyup", "Up", "key", "Escape")
        self.assertEqual(example.wait(PATIENCE_SECONDS), 0, desktop.log())


class Game(WindowTest):
    def test_balls_come_to_rest_on_the_drawn_ground_before_and_after_a_crater(self) -> None:
        done = subprocess.run([EXAMPLE, "--frames", "2", "--size", "160x90"], check=True,
                              env=self.desktop.environment, text=True, capture_output=True)
        # It walks from the road onto the meadow.
        self.assertEqual(re.findall(r"Footsteps: (\w+)", done.stderr)[:2], ["crunch", "swish"])
        balls = [json.loads(line) for line in done.stdout.splitlines()]
        self.assertEqual([ball["moment"] for ball in balls], ["before"] * 5 + ["after"] * 5)
        for ball in balls:
            self.assertTrue(ball["resting"], ball)
            self.assertLess(abs(ball["gap"]), 0.03, ball)
        for before, after in zip(balls[:5], balls[5:]):
            self.assertLess(after["centre"][1], before["centre"][1] - 1, after)

    def test_a_click_throws_a_ball_and_escape_quits(self) -> None:
        example = self.start("--size", "160x90")
        desktop = self.desktop
        desktop.await_line("Escape quits")
        window = desktop.xdotool("search", "--sync", "--name", "terrain game").strip()
        desktop.xdotool("windowmove", "--sync", window, "0", "0", "windowfocus", "--sync", window)

        def ball_shows() -> bool:
            reds, greens = (desktop.pixels(0, 0, 160, 90, channel) for channel in (2, 1))
            return any(red > 2 * green + 20 for red, green in zip(reds, greens))

        desktop.await_that("shaded ground", lambda: len(set(desktop.pixels(0, 0, 160, 90))) > 30)
        self.assertFalse(ball_shows())
        desktop.xdotool("click", "1")
        desktop.await_that("a ball", ball_shows)
        desktop.xdotool("key", "Escape")
        self.assertEqual(example.wait(PATIENCE_SECONDS), 0, desktop.log())


if __name__ == "__main__":
    unittest.main()
