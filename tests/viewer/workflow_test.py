"""Whole jobs, done with the mouse and keys in a real window. terrain-tool checks the results."""

import math
import os
import shutil
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from desktop import PATIENCE_SECONDS, Desktop

VIEWER, TOOL = (os.path.abspath(sys.argv.pop(1)) for _ in range(2))
SURVEY = Path(__file__).resolve().parents[2] / "data/jacksboro.tif"
MAP = "Высота ελ.tif"


class Jobs(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        self.settings = self.folder / "mine.ini"
        self.settings.write_text("; Mine.\n[look]\nstyle = plain\n")
        shutil.copy(SURVEY, self.folder / MAP)
        self.desktop = Desktop(self.folder, "800x450")
        self.addCleanup(self.desktop.close)

    def start(self, name, first_line="Opened "):
        # Every click waits for a few frames, and shadows are most of a frame.
        self.desktop.start([VIEWER, name, "--config", "mine.ini", "--size", "800x450",
                            "--set", "scene.shadows=off"], first_line)

    def tool(self, *arguments, places=""):
        return subprocess.run([TOOL, *arguments], input=places, cwd=self.folder, check=True,
                              env=self.desktop.environment, text=True, capture_output=True).stdout

    def sample(self, place, *arguments):
        answer = self.tool("sample", *arguments, places=f"{place[0]} {place[1]}\n")
        return [float(word) for word in answer.split()]

    def go_to(self, coordinate):
        """Returns the camera's eye and target."""
        self.desktop.click("Map")
        self.desktop.fill("##place", coordinate + "\n")
        self.desktop.await_line("Went to")
        words = self.desktop.press("p", "Printed ").split()
        return [[float(number) for number in word.split(",")] for word in (words[2], words[4])]

    def copies(self):
        return list(self.folder.glob("terrain/unsaved-*.edits"))

    def await_exit(self, status):
        self.assertEqual(self.desktop.viewer.wait(PATIENCE_SECONDS), status, self.desktop.log())

    def test_tune_edit_save_crash_and_recover(self):
        desktop = self.desktop
        self.start(MAP)
        desktop.click("tessellation.far_distance##slider", 0.8)
        self.assertLess(1000, float(desktop.await_line("far_distance = ").split()[-1]))
        desktop.click("tessellation.far_distance\u21ba##reset")
        desktop.await_line("far_distance = unlimited")
        desktop.fill("##search", "near dist")
        desktop.await_that("a search", lambda: "surface.relief##value" not in desktop.widgets())
        desktop.fill("tessellation.near_distance##value", "12,5\n")
        desktop.await_line("near_distance = 12,5")
        desktop.click("Save##settings")
        desktop.await_line("Saved settings")
        self.assertRegex(self.settings.read_text(), r"(?s)^; Mine\..*near_distance = 12\.5\n")
        self.assertNotIn("debug.", desktop.log(), "typing must not work the single keys")

        eye, target = self.go_to("-84.25, 36.6")
        desktop.xdotool("mousemove", "400", "225")
        east, north = desktop.press("ctrl+c", "Copied ").removeprefix("Copied ").split(",")
        self.assertLess(math.dist((float(east), float(north)), (-84.25, 36.6)), 0.001)
        middle = self.tool("raycast", MAP, places=" ".join(
            map(str, eye + [b - a for a, b in zip(eye, target)])) + "\n").split()
        middle = (middle[0], middle[2])

        for label in "Edit", "Road":
            desktop.click(label)
        for x in 150, 300:
            desktop.click_at(x, 300)
        desktop.drag((300, 300), (320, 320), (350, 340))
        desktop.xdotool("key", "Return")
        desktop.click("Paint")
        desktop.click("Radius", 0.65)
        desktop.click("Strength", 0.7)
        desktop.click("Layer 5: snow")
        desktop.click_at(400, 225)
        desktop.xdotool("key", "ctrl+z")
        desktop.click("Save##edits")
        desktop.fill("##name", "road.edits\n")
        desktop.await_line("Saved edits")
        self.assertEqual(self.copies(), [])
        plain = self.sample(middle, MAP, "--materials")
        self.assertEqual(self.sample(middle, MAP, "--materials", "--edits", "road.edits"), plain)

        desktop.click("Redo")
        desktop.await_that("a copy of the work", lambda: len(self.copies()) == 1)
        desktop.viewer.kill()
        desktop.viewer.wait()
        self.start(MAP)
        desktop.click("Recover")
        desktop.await_line("Recovered")
        desktop.click("File")
        desktop.click("Export a GeoTIFF")
        desktop.fill("##name", "out.tif\n")
        desktop.await_line("Wrote ")
        desktop.click("Export a .terrain file")
        desktop.fill("##name", "out.terrain\n")
        desktop.await_line("Wrote ")
        for export in "out.tif", "out.terrain":
            self.assertAlmostEqual(self.sample(middle, export)[0], plain[0], delta=0.01)

        desktop.xdotool("key", "Escape")
        desktop.find("Discard")
        desktop.click("Cancel")
        desktop.find("File")
        desktop.xdotool("key", "Escape")
        desktop.click("Save")
        desktop.fill("##name", "all.edits\n")
        self.await_exit(0)
        self.assertEqual(self.copies(), [])
        self.assertGreater(self.sample(middle, MAP, "--materials", "--edits", "all.edits")[5],
                           plain[5] + 0.5)
        for edits in "road.edits", "all.edits":
            self.tool("export", MAP, "--edits", edits, "-o", edits + ".tif")
        self.tool("export", MAP, "-o", "untouched.tif")
        road, recovered, untouched = ((self.folder / name).read_bytes() for name in
                                      ("road.edits.tif", "all.edits.tif", "untouched.tif"))
        self.assertTrue(road == recovered != untouched)

    def test_a_refused_map_asks_for_its_setting_once(self):
        desktop = self.desktop
        ramp = [1000 + 10 * column for _ in range(30) for column in range(50)]
        (self.folder / "oblong.r16").write_bytes(struct.pack("<1500H", *ramp))
        self.start("oblong.r16", "import.raw_size")
        self.settings.write_text("[look]\nstyle = plain\n")
        desktop.await_line("Loaded settings")
        desktop.click("Cancel")
        self.await_exit(1)

        self.start("oblong.r16", "import.raw_size")
        desktop.fill("import.raw_size##value", "50x30")
        desktop.click("Open")
        desktop.await_line("Opened oblong.r16: 50 x 30")
        desktop.xdotool("key", "Escape")
        self.await_exit(0)

        self.start("oblong.r16")
        self.go_to("25 15")
        desktop.click("Measure")
        ends = []
        for x in 380, 420:
            desktop.click_at(x, 225)
            ends.append([float(word) for word in desktop.press("ctrl+c", "Copied ")[7:].split(",")])
        words = desktop.log().split("Distance ")[1].split()
        self.assertAlmostEqual(float(words[0]), math.dist(*ends), delta=0.1)
        heights = [self.sample(end, "oblong.r16", "--set", "import.raw_size=50x30")[0]
                   for end in ends]
        self.assertAlmostEqual(float(words[3]), heights[1] - heights[0], delta=0.2)
        desktop.find("##profile")

    def test_quitting_asks_about_tuned_settings(self):
        desktop, original = self.desktop, self.settings.read_text()
        for answer in "Discard", "Save":
            self.assertEqual(self.settings.read_text(), original)
            self.start("generated:129")
            desktop.press("x", "surface.smoothing = linear")
            for label in "Cancel", answer + "##tuned":
                desktop.find("File")
                desktop.xdotool("key", "Escape")
                desktop.click(label)
            self.await_exit(0)
        self.assertIn("smoothing = linear", self.settings.read_text())

    def test_a_cancelled_export_leaves_the_old_file(self):
        desktop = self.desktop
        self.tool("bake", MAP, "-o", "old.terrain")
        self.tool("export", MAP, "-o", "old.tif")

        def old_files():
            return {path.name: path.read_bytes() for path in self.folder.glob("*old.*")}

        before = old_files()
        self.start("generated:32769")
        desktop.click("File")
        for label, name in (("Export a GeoTIFF", "old.tif"),
                            ("Export a .terrain file", "old.terrain")):
            desktop.click(label)
            desktop.fill("##name", name)
            desktop.click("Replace")
            desktop.await_that("a draft", lambda: "##name" not in desktop.widgets()
                               and len(list(self.folder.glob("*old.*"))) > len(before))
            desktop.click("Cancel")
            self.assertIn(name, desktop.await_line("Cancelled "))
            self.assertTrue(old_files() == before)

    def test_the_interface_follows_the_displays_density(self):
        def search_box_height(dpi, resources):
            folder = Path(tempfile.mkdtemp(dir=self.folder))
            desktop = Desktop(folder, "1600x900", dpi)
            try:
                (folder / "resources").write_text(resources)
                desktop.environment["XENVIRONMENT"] = str(folder / "resources")
                desktop.start([VIEWER, "generated:65", "--config", str(self.settings),
                               "--size", "1600x900"])
                _, top, _, bottom = desktop.find("##search")
                return bottom - top
            finally:
                desktop.close()

        usual = search_box_height(96, "")
        self.assertAlmostEqual(search_box_height(192, ""), 2 * usual, delta=1)
        self.assertAlmostEqual(search_box_height(96, "Xft.dpi: 144\n"), 1.5 * usual, delta=1)


if __name__ == "__main__":
    if not shutil.which("Xvfb") or not shutil.which("xdotool"):
        print("Skipped: this needs Xvfb and xdotool.")
        sys.exit(77)
    unittest.main(verbosity=2)
