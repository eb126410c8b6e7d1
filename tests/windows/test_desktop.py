"""The viewer and the examples, in windows that get real keys and clicks."""

import json
import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from viewer.desktop import Desktop
from wine_harness import BUILD, PATIENCE_SECONDS, PROGRAMS, ROOT, SCRIPTS, WineTest


class WineDesktop(Desktop):
    """On the X server that Wine has already."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.viewer = None
        self.environment = dict(os.environ, TERRAIN_VIEWER_WIDGETS=f"C:\\{folder.name}\\widgets")
        (folder / "Xvfb_screen0").symlink_to(BUILD / "Xvfb_screen0")

    def close(self) -> None:
        if self.viewer:
            self.viewer.kill()
            self.viewer.wait()


class OnDesktop(WineTest):
    def setUp(self) -> None:
        super().setUp()
        self.desktop = WineDesktop(self.folder)
        self.addCleanup(self.desktop.close)

    def await_ground(self, *area: int) -> None:
        self.desktop.await_that("shaded ground", lambda: len(set(self.desktop.pixels(*area))) > 30)

    def assert_ends_well(self) -> None:
        assert self.desktop.viewer
        self.assertEqual(self.desktop.viewer.wait(PATIENCE_SECONDS), 0, self.desktop.log())

    def test_the_viewer_draws_answers_keys_and_saves_settings(self) -> None:
        desktop = self.desktop
        shutil.copy(ROOT / "data/jacksboro.tif", self.folder / f"{SCRIPTS}.tif")
        settings = self.folder / f"{SCRIPTS}.ini"
        settings.write_bytes(b"[look]\r\nstyle = hillshade\r\n"
                             b"[scene]\r\nshadows = off\r\nplants = off\r\n")
        desktop.start(["wine", str(PROGRAMS / "terrain-demo.exe"), f"{SCRIPTS}.tif",
                       "--config", settings.name, "--size", "320x200"], f"Opened {SCRIPTS}.tif")
        desktop.await_that("the title",
                           lambda: SCRIPTS in desktop.xdotool("getwindowname", desktop.window))
        self.await_ground(0, 100, 320, 40)
        # The environment has named this file.
        desktop.xdotool("key", "F2")
        desktop.await_that("the panel", lambda: bool(desktop.widgets()))
        desktop.xdotool("key", "F2")

        settings.write_bytes(settings.read_bytes() + b"[debug]\r\nwireframe = on\r\n")
        desktop.await_line("Loaded settings")
        desktop.press("b", "tessellation.backend = vertex")
        desktop.press("F5", "Saved settings")
        self.assertRegex(settings.read_bytes(), rb"backend = vertex\r\n")
        desktop.press("F12", "terrain-0001.png")
        self.assertTrue((self.folder / "terrain-0001.png").read_bytes().startswith(b"\x89PNG\r\n"))
        desktop.xdotool("key", "Escape")
        self.assert_ends_well()

    def test_the_sdl_examples_draw(self) -> None:
        for name in ("minimal", "deferred"):
            with self.subTest(name), open(self.folder / "log", "wb") as log:
                self.desktop.viewer = subprocess.Popen(["wine", PROGRAMS / f"example-{name}.exe"],
                                                       stderr=log)
                self.await_ground(200, 280, 400, 150)
                window = self.desktop.xdotool("search", "--onlyvisible", "--name", "terrain")
                self.desktop.xdotool("windowfocus", "--sync", window.strip(), "key", "alt+F4")
                self.assert_ends_well()
                self.desktop.viewer = None

    def test_the_tool_draws_with_vulkan(self) -> None:
        done = self.run_program(PROGRAMS / "terrain-tool.exe", "render", "generated:65", "--json",
                                "--api", "vulkan", "--size", "160x90", "-o", "seen.png",
                                "--set", "look.style=hillshade", "--set", "scene.plants=off")
        self.assertEqual(json.loads(done.stdout)["api"], "vulkan")
        self.assertGreater((self.folder / "seen.png").stat().st_size, 3000)

    def test_the_games_balls_come_to_rest(self) -> None:
        done = self.run_program(PROGRAMS / "example-game.exe", "--frames", "2", "--size", "160x90")
        balls = [json.loads(line) for line in done.stdout.splitlines()]
        self.assertEqual([ball["resting"] and abs(ball["gap"]) < 0.03 for ball in balls],
                         [True] * 10)

    def test_the_servers_digging_outlasts_it(self) -> None:
        runs = [self.run_program(PROGRAMS / "example-server.exe", f"{SCRIPTS}.edits") for _ in "12"]
        first, second = (float(re.findall(rb"Player \d at \S+ (\S+)", run.stdout)[0])
                         for run in runs)
        self.assertAlmostEqual(first - second, 1, delta=0.05)
        self.assertTrue((self.folder / f"{SCRIPTS}.edits").exists())


if __name__ == "__main__":
    unittest.main()
