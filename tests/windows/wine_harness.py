"""Runs the Windows programs under Wine, in the prefix that .ci/checks/windows has made."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Optional

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["WINDOWS_BUILD"])
PROGRAMS = BUILD / "bin"
SCRIPTS = "höhe высота 地形 🏔"
PATIENCE_SECONDS = 600


class WineTest(unittest.TestCase):
    def setUp(self) -> None:
        # On drive C, where a path such as /usr/share does not lead to this system's files.
        scratch = tempfile.TemporaryDirectory(prefix=f"{SCRIPTS} ",
                                              dir=Path(os.environ["WINEPREFIX"], "drive_c"))
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def run_program(self, program: Path, *arguments: str, given: bytes = b"", status: int = 0,
                    variables: Optional[dict[str, str]] = None,
                    ) -> "subprocess.CompletedProcess[bytes]":
        done = subprocess.run(["wine", str(program), *arguments], cwd=self.folder, input=given,
                              env={**os.environ, **(variables or {})}, capture_output=True,
                              timeout=PATIENCE_SECONDS)
        self.assertEqual(done.returncode, status, done.stderr.decode(errors="replace"))
        return done
