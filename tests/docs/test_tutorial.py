"""Follows docs/tutorial.md in an empty folder, and walks in the program that comes of it.

A block of the page that follows <!-- run --> is run, and one that follows <!-- file: NAME --> is
added to that file. With TUTORIAL_PICTURES set to a folder, the page's pictures are written there.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from viewer.desktop import PATIENCE_SECONDS, Desktop

PAGE = Path(__file__).resolve().parents[2] / "docs/tutorial.md"
STEPS = re.findall(r"^<!-- (?:run|file: (\S+)) -->\n```\w+\n(.*?)^```", PAGE.read_text("utf-8"),
                   re.MULTILINE | re.DOTALL)
WIDTH, HEIGHT = 640, 360
WINDOW = ((800 - WIDTH) // 2, (600 - HEIGHT) // 2, WIDTH, HEIGHT)


class Tutorial(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="terrain tutorial ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        (self.folder / "terrain").mkdir()
        (self.folder / "terrain/build").symlink_to(os.environ["TERRAIN_BUILD"])
        self.desktop = Desktop(self.folder)
        self.addCleanup(self.desktop.close)

    def shell(self, commands):
        environment = dict(os.environ, CFLAGS="-Wall -Wextra -Wconversion -Werror")
        done = subprocess.run(["bash", "-ec", commands], cwd=self.folder, env=environment,
                              capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 0, commands + done.stdout + done.stderr)
        return done.stdout

    def follow(self, steps):
        for name, text in steps:
            if name:
                with open(self.folder / name, "a", encoding="utf-8") as file:
                    file.write(text)
            else:
                self.shell(text)

    def keep_picture(self, source, name):
        if "TUTORIAL_PICTURES" in os.environ:
            target = Path(os.environ["TUTORIAL_PICTURES"]) / f"tutorial-{name}.jpg"
            subprocess.run(["gdal_translate", "-q", "--config", "GDAL_PAM_ENABLED", "NO", "-b", "1",
                            "-b", "2", "-b", "3", self.folder / source, target], check=True)

    def title(self):
        """x, y, z and the triangles; empty before the first frame."""
        text = subprocess.run(["xdotool", "search", "--name", "triangles", "getwindowname"],
                              env=self.desktop.environment, capture_output=True, text=True,
                              check=False).stdout
        return [float(number) for number in re.findall(r"-?[\d.]+", text)]

    def start(self, name):
        """Starts the program, and returns the green of its first picture."""
        desktop = self.desktop
        with open(self.folder / "log", "wb") as log:
            desktop.viewer = subprocess.Popen([self.folder / "build/walk"], cwd=self.folder,
                                              env=desktop.environment, stderr=log)
        desktop.await_that("a frame", lambda: bool(self.title()))
        desktop.await_that("shaded ground", lambda: len(set(desktop.pixels(*WINDOW)[-WIDTH:])) > 20)
        pixels = bytearray(3 * WIDTH * HEIGHT)
        for channel in range(3):
            pixels[channel::3] = desktop.pixels(*WINDOW, 2 - channel)
        (self.folder / "screen.ppm").write_bytes(b"P6 %d %d 255\n" % (WIDTH, HEIGHT) + pixels)
        self.keep_picture("screen.ppm", name)
        return pixels[1::3]

    def stop(self):
        self.desktop.viewer.terminate()  # SDL takes this as a request to close.
        self.assertEqual(self.desktop.viewer.wait(PATIENCE_SECONDS), 0, self.desktop.log())
        self.desktop.viewer = None

    def walk_north(self, start):
        desktop = self.desktop
        desktop.xdotool("search", "--name", "triangles", "windowfocus", "--sync")
        desktop.xdotool("keydown", "Shift_L", "keydown", "Up")
        desktop.await_that("a walk of 30 m", lambda: self.title()[2] < start[2] - 30)
        desktop.xdotool("keyup", "Up", "keyup", "Shift_L")
        return self.title()

    def assert_unlike(self, first, second):
        changed = sum(abs(a - b) > 8 for a, b in zip(first, second))
        self.assertGreater(changed, len(first) // 20)

    def test_it_ends_in_a_walk_with_relief(self):
        *first_steps, relief_step, wireframe_step = STEPS
        self.follow(first_steps)
        self.keep_picture("map.png", "map")
        smooth = self.start("smooth")
        smooth_start = self.title()
        self.stop()

        self.follow([relief_step])
        relief = self.start("relief")
        start = self.title()
        x, y, z, _ = self.walk_north(start)
        self.stop()
        self.assert_unlike(smooth, relief)
        self.assertEqual(start[:3], smooth_start[:3])
        self.assertGreater(start[3], 1.5 * smooth_start[3])
        self.assertEqual(x, start[0])
        self.assertNotEqual(y, start[1])
        ground = self.shell(f"echo {x} {z} | sdk/bin/terrain-tool sample map.tif")
        self.assertAlmostEqual(y, float(ground), delta=0.02)

        self.follow([wireframe_step])
        self.assert_unlike(relief, self.start("wireframe"))
        self.stop()


if __name__ == "__main__":
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        print("This test needs Xvfb and xdotool.")
        sys.exit(77)
    unittest.main()
