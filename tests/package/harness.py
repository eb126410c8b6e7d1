"""Runs build tools, and builds the project in host/ away from the checkout."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Union

HERE = Path(__file__).resolve().parent
SOURCE = HERE.parent.parent
CC, CMAKE, VERSION = (os.environ[name] for name in ("CC", "CMAKE", "TERRAIN_VERSION"))
BUILD = Path(os.environ["TERRAIN_BUILD"])
LIBRARIES = os.environ["TERRAIN_LIBRARIES"].split(",")
COMPONENTS = [name.removeprefix("terrain_") for name in LIBRARIES if name != "terrain"]
CORES = str(len(os.sched_getaffinity(0)))
Word = Union[str, Path]


def run(*command: Word, given: str = "", folder: Word = "/", **environment: str) -> str:
    """Standard output. A failure raises an error that holds all that the command printed."""
    done = subprocess.run(command, input=given, cwd=folder, env={**os.environ, **environment},
                          capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise AssertionError(f"{command} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def needed(program: Path) -> set[str]:
    """The shared libraries that a program names."""
    return set(re.findall(r"NEEDED +(\S+)", run("objdump", "-p", program)))


class HostTest(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="terrain-host-")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.host = Path(shutil.copytree(HERE / "host", self.folder / "host"))
        self.build = self.folder / "build"

    def configure(self, *options: str, **environment: str) -> None:
        run(CMAKE, "-S", self.host, "-B", self.build, *options, **environment)

    def compile(self, *options: str, **environment: str) -> None:
        run(CMAKE, "--build", self.build, "--parallel", CORES, *options, **environment)

    def assert_draws(self, program: Path, shared: bool, **environment: str) -> None:
        self.assertEqual(run(program, folder=self.folder, **environment),
                         f"Drawn by terrain {VERSION}\n")
        ours = {name for name in needed(program) if name.startswith("libterrain")}
        if shared:
            self.assertIn("libterrain.so.2", ours)
        else:
            self.assertEqual(ours, set())

    def only_a_compiler(self, *more: str) -> tuple[list[str], dict[str, str]]:
        """Options and an environment in which no other program can be found."""
        tools = self.folder / "tools"
        tools.mkdir()
        for name in ("as", "ld", "ar", "ranlib", "ninja", "make", "uname", *more):
            if found := shutil.which(name):
                (tools / name).symlink_to(found)
        return (["-DCMAKE_IGNORE_PATH=/usr/bin;/bin;/usr/local/bin;/usr/sbin;/sbin"],
                {"PATH": str(tools), "CMAKE_C_COMPILER_LAUNCHER": "",
                 "CMAKE_CXX_COMPILER_LAUNCHER": ""})

    def cached_names(self, pattern: str) -> list[str]:
        names = re.findall(r"^(\w+):", (self.build / "CMakeCache.txt").read_text(), re.MULTILINE)
        return [name for name in names if re.search(pattern, name)]
