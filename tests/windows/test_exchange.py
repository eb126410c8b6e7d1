"""Maps, edits and settings that one system has saved give the same answers on the other."""

import subprocess
import unittest

from wine_harness import PROGRAMS, ROOT, SCRIPTS, WineTest

ON_LINUX = ROOT / "build/bin/test-same-bits"
ON_WINDOWS = PROGRAMS / "test-same-bits.exe"


class Exchange(WineTest):
    def test_from_linux_to_windows(self) -> None:
        subprocess.run([ON_LINUX, "write", self.folder / "saved"], check=True)
        self.run_program(ON_WINDOWS, "read", "saved")

    def test_from_windows_to_linux(self) -> None:
        self.run_program(ON_WINDOWS, "write", "saved")
        (self.folder / "saved").rename(self.folder / SCRIPTS)
        subprocess.run([ON_LINUX, "read", self.folder / SCRIPTS], check=True)


if __name__ == "__main__":
    unittest.main()
