"""The viewer as a user meets it: in a real window, and from the command line."""

import math
import os
import shutil
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import List, Tuple

from desktop import PATIENCE_SECONDS, Desktop

PROGRAM = os.path.abspath(sys.argv.pop(1))
WIDTH, HEIGHT = 320, 200
QUICK = ["generated:65", "--size", f"{WIDTH}x{HEIGHT}", "--set", "look.style=hillshade",
         "--set", "scene.shadows=off", "--set", "scene.plants=off"]


def difference(a: bytes, b: bytes) -> float:
    return sum(abs(x - y) for x, y in zip(a, b)) / len(a)


def png_size(path: Path) -> Tuple[int, ...]:
    data = path.read_bytes()
    assert data.startswith(b"\x89PNG") and data[-8:-4] == b"IEND"
    return struct.unpack_from(">II", data, 16)


class InFolder(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)


class InWindow(InFolder):
    def setUp(self) -> None:
        super().setUp()
        self.settings = self.folder / "my settings.ini"
        self.settings.write_text("; Mine.\n[debug]\nwireframe = off\n")
        self.desktop = Desktop(self.folder)
        self.addCleanup(self.desktop.close)
        self.desktop.start([PROGRAM, *QUICK, "--config", str(self.settings)])

    def quit(self) -> None:
        self.desktop.xdotool("key", "Escape")
        assert self.desktop.viewer
        self.assertEqual(self.desktop.viewer.wait(PATIENCE_SECONDS), 0, self.desktop.log())

    def camera(self) -> List[float]:
        """The eye's x, y and z, then the target's."""
        words = self.desktop.press("p", "Printed ").split()
        return [float(number) for number in f"{words[2]},{words[4]}".split(",")]

    def picture(self) -> bytes:
        """All but the bottom, where messages come and go."""
        return self.desktop.pixels(0, 0, WIDTH, HEIGHT - 70)

    def steady_picture(self) -> bytes:
        pictures: List[bytes] = []

        def is_steady() -> bool:
            self.camera()  # Each answer takes a frame.
            pictures.append(self.picture())
            return pictures[-4:] == pictures[-1:] * 4

        self.desktop.xdotool("key", "Tab")
        self.desktop.await_that("a steady picture", is_steady)
        self.assertGreater(len(set(pictures[-1])), 30)
        return pictures[-1]

    def await_change(self, before: bytes) -> None:
        self.desktop.await_that("a change", lambda: difference(self.picture(), before) > 1.5)

    def await_return(self, before: bytes) -> None:
        self.desktop.await_that("the old picture", lambda: difference(self.picture(), before) < 0.7)

    def shows_error(self) -> bool:
        red, green = (self.desktop.pixels(7, HEIGHT - 9, 100, 2, channel) for channel in (2, 1))
        return sum(red) > 2 * sum(green)

    def test_moving(self) -> None:
        desktop = self.desktop
        start = self.camera()
        desktop.xdotool("keydown", "w")
        desktop.await_that("flight", lambda: math.dist(self.camera()[:3], start[3:]) < 900)
        desktop.xdotool("keyup", "w")
        desktop.await_that("rest", lambda: self.camera() == self.camera())
        desktop.xdotool("key", "Home")
        self.assertEqual(self.camera(), start)

        def drag() -> bool:
            desktop.xdotool("mousemove_relative", "0", "20")
            return self.camera()[4] < start[4] - 100

        desktop.xdotool("mousemove", "100", "100", "mousedown", "1")
        desktop.await_that("looking down", drag)
        desktop.xdotool("mouseup", "1")
        self.assertEqual(self.camera()[:3], start[:3])

        desktop.press("c", "Camera: orbit")
        desktop.press("c", "Camera: walk")
        self.assertLess(self.camera()[1], start[1] - 50)
        self.quit()

    def test_keys_change_the_picture(self) -> None:
        desktop = self.desktop
        plain = self.steady_picture()
        for key, undo in (("f", "f"), ("v", "shift+v"), ("F1", "Escape"), ("Tab", "Tab")):
            desktop.xdotool("key", key)
            self.await_change(plain)
            desktop.xdotool("key", undo)
            self.await_return(plain)
        desktop.press("b", "tessellation.backend = vertex")
        self.camera()
        desktop.press("b", "tessellation.backend = tessellation")

        desktop.xdotool("windowsize", desktop.window, "400", "260")
        desktop.await_line("Window 400x260")
        desktop.await_that("the new corner", lambda: any(desktop.pixels(380, 240, 20, 20)))
        desktop.press("F12", "Wrote terrain-0001.png")
        desktop.press("F12", "Wrote terrain-0002.png")
        self.assertEqual(png_size(self.folder / "terrain-0001.png"), (400, 260))
        desktop.press("F5", "Saved settings")
        self.quit()

    def test_reloading_and_saving(self) -> None:
        desktop = self.desktop
        plain = self.steady_picture()
        self.settings.write_text("[tessellation]\nfar_distance = 10\n")
        desktop.await_line("Loaded settings")
        self.await_change(plain)

        self.settings.write_text("[tessellation]\nfar_distanse = 10\n")
        self.assertIn("far_distance", desktop.await_line("error: "))
        desktop.await_that("the error on screen", self.shows_error)
        self.assertGreater(difference(self.picture(), plain), 1.5)

        (self.folder / "new").write_text("; Mine.\n[debug]\nwireframe = off\n")
        (self.folder / "new").replace(self.settings)
        self.await_return(plain)
        desktop.await_that("the error to go", lambda: not self.shows_error())

        desktop.press("f", "debug.wireframe = on")
        desktop.press("F5", "Saved settings")
        self.assertIn("; Mine.\n[debug]\nwireframe = on\n", self.settings.read_text())
        self.quit()


class WithoutDisplay(InFolder):
    def run_viewer(self, *arguments: str, **variables: str) -> Tuple[int, str]:
        environment = {name: value for name, value in os.environ.items()
                       if name not in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")}
        environment.update(XDG_RUNTIME_DIR=str(self.folder), XDG_CACHE_HOME=str(self.folder),
                           XDG_DATA_HOME=str(self.folder))
        done = subprocess.run([PROGRAM, *arguments], cwd=self.folder, env=environment | variables,
                              stderr=subprocess.PIPE, text=True, timeout=PATIENCE_SECONDS)
        return done.returncode, done.stderr

    def test_screenshot_on_opengl_3_3(self) -> None:
        status, log = self.run_viewer(
            *QUICK, "--frames", "2", "--screenshot", "out.png", MESA_GL_VERSION_OVERRIDE="3.3",
            MESA_GLSL_VERSION_OVERRIDE="330", MESA_EXTENSION_OVERRIDE="-GL_ARB_tessellation_shader")
        self.assertEqual(status, 0, log)
        self.assertEqual(png_size(self.folder / "out.png"), (WIDTH, HEIGHT))
        # A picture of one colour packs into a fraction of this.
        self.assertGreater((self.folder / "out.png").stat().st_size, 10000)

    def test_exit_status(self) -> None:
        for arguments, wanted, words in (
                (["--frames", "0"], 2, "--frames"),
                (["--fames", "1"], 2, "--fames"),
                (["--frames", "1", "--config", "absent.ini"], 1, "absent.ini"),
                (["--frames", "1", "absent.tif"], 1, "absent.tif"),
                ([*QUICK, "--screenshot", "absent/out.png"], 1, "absent/out.png")):
            with self.subTest(arguments):
                status, log = self.run_viewer(*arguments)
                self.assertEqual(status, wanted, log)
                self.assertIn(words, log)


if __name__ == "__main__":
    if not shutil.which("Xvfb") or not shutil.which("xdotool"):
        print("Skipped: this needs Xvfb and xdotool.")
        sys.exit(77)
    unittest.main(verbosity=2)
