"""Runs terrain-demo on an X server of its own, and gives it keys and reads its pixels."""

import os
import struct
import subprocess
import time
from pathlib import Path
from typing import Callable, Optional, Sequence

PATIENCE_SECONDS = 180


class Desktop:
    """The server keeps its screen in a file, so what a user would see can be read from there."""

    def __init__(self, folder: Path, screen: str = "800x600", dpi: int = 96) -> None:
        self.folder = folder
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", f"{screen}x24", "-fbdir", str(folder),
             "-nolisten", "tcp", "-noreset", "-dpi", str(dpi)],
            stdout=subprocess.PIPE, text=True)
        assert self.server.stdout
        with self.server.stdout as announcement:
            self.display = ":" + announcement.readline().strip()
        if self.display == ":":
            raise RuntimeError("Xvfb did not start")
        self.environment = dict(os.environ, DISPLAY=self.display, SDL_VIDEODRIVER="x11",
                                XDG_CACHE_HOME=str(folder), XDG_DATA_HOME=str(folder),
                                TERRAIN_VIEWER_WIDGETS=str(folder / "widgets"))
        self.viewer: Optional["subprocess.Popen[bytes]"] = None
        self.window = ""
        self.log_read = 0

    def close(self) -> None:
        if self.viewer:
            self.viewer.kill()
            self.viewer.wait()
        self.server.terminate()
        self.server.wait()

    def start(self, command: Sequence[str], first_line: str = "Opened ") -> None:
        self.log_read = 0
        (self.folder / "widgets").write_text("")
        with open(self.folder / "log", "wb") as log:
            self.viewer = subprocess.Popen(command, cwd=self.folder, env=self.environment,
                                           stdout=subprocess.DEVNULL, stderr=log)
        self.await_line(first_line)
        self.window = self.xdotool("search", "--sync", "--onlyvisible", "--name", "terrain").strip()
        self.xdotool("windowmove", "--sync", self.window, "0", "0")
        self.xdotool("windowfocus", "--sync", self.window)

    def xdotool(self, *arguments: str) -> str:
        return subprocess.run(["xdotool", *arguments], env=self.environment, check=True, text=True,
                              stdout=subprocess.PIPE, timeout=PATIENCE_SECONDS).stdout

    def log(self) -> str:
        return (self.folder / "log").read_text(errors="replace")

    def await_that(self, what: str, condition: Callable[[], bool]) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            if time.monotonic() > deadline or not self.viewer or self.viewer.poll() is not None:
                raise AssertionError(f"Gave up waiting for {what}. The log:\n{self.log()}")
            time.sleep(0.02)

    def await_line(self, text: str) -> str:
        """The next whole line of the log that holds the text."""
        def find() -> int:
            log = self.log()
            return log.find(text, self.log_read, log.rfind("\n") + 1)

        self.await_that(repr(text), lambda: find() >= 0)
        log, found = self.log(), find()
        self.log_read = log.index("\n", found)
        return log[log.rfind("\n", 0, found) + 1:self.log_read]

    def press(self, key: str, answer: str) -> str:
        self.xdotool("key", key)
        return self.await_line(answer)

    def widgets(self) -> dict[str, list[int]]:
        """The left, top, right and bottom of each widget on screen, by its label."""
        rows = (line.split(" ", 4) for line in (self.folder / "widgets").read_text().splitlines())
        return {row[4]: [int(number) for number in row[:4]] for row in rows}

    def find(self, label: str) -> list[int]:
        self.await_that(f"the widget {label}", lambda: label in self.widgets())
        return self.widgets()[label]

    def click_at(self, x: float, y: float) -> None:
        self.xdotool("mousemove", str(int(x)), str(int(y)), "click", "1")

    def click(self, label: str, across: float = 0.5) -> None:
        left, top, right, bottom = self.find(label)
        self.click_at(left + across * (right - left), (top + bottom) / 2)

    def fill(self, label: str, text: str) -> None:
        """A closing newline stands for Enter."""
        self.click(label)
        self.xdotool("type", "--", text.rstrip("\n"))
        if text.endswith("\n"):
            self.xdotool("key", "Return")

    def drag(self, *points: tuple[int, int]) -> None:
        moves = [word for x, y in points for word in ("mousemove", str(x), str(y))]
        self.xdotool(*moves[:3], "mousedown", "1", *moves[3:], "mouseup", "1")

    def pixels(self, left: int, top: int, width: int, height: int, channel: int = 1) -> bytes:
        """One channel of a part of the screen: 0 is blue, 1 green and 2 red."""
        dump = (self.folder / "Xvfb_screen0").read_bytes()
        header = struct.unpack_from(">25I", dump)
        start, stride = header[0] + 12 * header[19] + 4 * left + channel, header[12]
        return b"".join(dump[start + y * stride:start + y * stride + 4 * width:4]
                        for y in range(top, top + height))
