"""demo/run and tests/run, in a folder with spaces, among stand-ins for the programs they call."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]


class Scripts(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="terrain scripts ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()
        self.root = self.folder / "my terrain"
        for folder in ("demo", "tests", "build/bin", "../bin"):
            (self.root / folder).mkdir(parents=True)
        for script in ("demo/run", "demo/setup.sh", "tests/run"):
            shutil.copy(PROJECT / script, self.root / script)
        # The scripts' PATH holds these and the stand-ins, so nothing real can be installed.
        for program in ("bash", "dirname", "env", "nproc", "rm"):
            (self.folder / "bin" / program).symlink_to(str(shutil.which(program)))
        self.stand_in("bin/cmake")
        self.stand_in("bin/ctest", "echo 100% tests passed")
        self.stand_in("my terrain/build/bin/terrain-demo", '[[ $1 != --frames ]] || : >"$4"')

    def stand_in(self, name: str, action: str = "") -> None:
        path = self.folder / name
        path.write_text(
            f'#!/usr/bin/env bash\n(IFS="|"; echo "{path.name}|$*") >>calls\n{action}\n'
        )
        path.chmod(0o755)

    def be_debian(self, missing: str) -> None:
        self.stand_in("bin/dpkg-query", f'[[ $4 != {missing} ]] && echo "ii "')
        self.stand_in("bin/apt-get")
        self.stand_in("bin/sudo", '"$@"')

    def run_script(self, status: int, script: str, *arguments: str, **variables: str) -> str:
        done = subprocess.run(
            [f"my terrain/{script}", *arguments],
            cwd=self.folder,
            env={"PATH": str(self.folder / "bin"), **variables},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        self.assertEqual(done.returncode, status, done.stdout)
        return done.stdout

    def calls(self, program: str) -> list[list[str]]:
        lines = [line.split("|") for line in (self.folder / "calls").read_text().splitlines()]
        return [line[1:] for line in lines if line[0] == program]

    def test_only_missing_packages_are_installed(self) -> None:
        self.be_debian(missing="libcmocka-dev")
        self.run_script(0, "demo/run")
        self.assertEqual(self.calls("apt-get"), [])
        self.assertTrue(self.run_script(0, "tests/run").endswith("100% tests passed\n"))
        update, install = self.calls("apt-get")
        self.assertEqual(update[0], "update")
        self.assertEqual([word for word in install if word[0] != "-"], ["install", "libcmocka-dev"])
        self.assertEqual(len(self.calls("sudo")), 0 if os.geteuid() == 0 else 2)

    def test_packages_are_named_where_they_cannot_be_installed(self) -> None:
        self.stand_in("bin/cmake", "exit 1")
        self.assertRegex(self.run_script(1, "demo/run"), "Debian calls: .* libsdl2-dev")
        self.be_debian(missing="libzstd-dev")
        self.stand_in("bin/apt-get", "exit 100")
        self.assertTrue(self.run_script(1, "tests/run").endswith("apt-get install libzstd-dev\n"))

    def test_the_viewer_gets_the_arguments_where_they_were_given(self) -> None:
        self.run_script(0, "demo/run", "../my map.tif", DISPLAY="unused")
        self.assertEqual(self.calls("terrain-demo"), [["../my map.tif"]])
        self.assertEqual(self.calls("cmake")[0][:2], ["-S", str(self.root)])

    def test_with_no_display_it_says_where_the_screenshot_is(self) -> None:
        self.assertIn(str(self.root / "build/screenshot.png"), self.run_script(0, "demo/run"))

    def test_failures_are_passed_on(self) -> None:
        self.stand_in("bin/ctest", "exit 8")
        self.run_script(8, "tests/run")
        self.stand_in("my terrain/build/bin/terrain-demo", "exit 1")
        self.assertNotIn("screenshot", self.run_script(1, "demo/run"))


if __name__ == "__main__":
    unittest.main()
