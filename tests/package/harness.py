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

    def compile(self, *options: str) -> None:
        run(CMAKE, "--build", self.build, "--parallel", CORES, *options)

    def assert_draws(self, program: Path, shared: bool, **environment: str) -> None:
        self.assertEqual(run(program, folder=self.folder, **environment),
                         f"Drawn by terrain {VERSION}\n")
        ours = {name for name in needed(program) if name.startswith("libterrain")}
        if shared:
            self.assertIn("libterrain.so.2", ours)
        else:
            self.assertEqual(ours, set())

    def only_packages(self, *names: str) -> dict[str, str]:
        """An environment in which pkg-config knows of no others."""
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        for name in names:
            home = run("pkg-config", "--variable=pcfiledir", name).strip()
            shutil.copy(Path(home) / f"{name}.pc", folder)
        return {"PKG_CONFIG_LIBDIR": str(folder), "PKG_CONFIG_PATH": ""}
