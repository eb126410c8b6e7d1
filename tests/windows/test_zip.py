"""The zip of demo/windows/make-zip, unpacked far from the build."""

import json
import re
import subprocess
import unittest
import zipfile

from wine_harness import BUILD, WineTest

# What Windows 10 comes with. Wine has more, so running there is no proof that nothing is missing.
OF_WINDOWS = re.compile(
    r"(api-ms-win-.*|advapi32|bcrypt|crypt32|gdi32|imm32|iphlpapi|kernel32|msvcrt|ole32|oleaut32"
    r"|opengl32|secur32|setupapi|shell32|user32|version|winmm|wldap32|ws2_32)\.dll")
LICENCE_OF_DLL = {
    "deflate": "libdeflate", "jpeg8": "libjpeg-turbo", "lerc": "lerc", "libcrypto": "openssl",
    "libcurl": "libcurl", "liblzma": "liblzma", "libssh2": "libssh2", "msvcp140": "vc14_runtime",
    "sdl2": "sdl2", "tiff": "libtiff", "turbojpeg": "libjpeg-turbo", "vcruntime140": "vc14_runtime",
    "zlib": "libzlib", "zstd": "zstd",
}
COMPILED_IN = ["cglm", "cjson", "dejavu", "gcc", "glad", "imgui", "mingw-w64", "stb", "tinyexr",
               "zstd"]


class Zip(WineTest):
    def setUp(self) -> None:
        super().setUp()
        (archive,) = BUILD.glob("terrain-*-windows-x86_64.zip")
        with zipfile.ZipFile(archive) as packed:
            packed.extractall(self.folder)
        self.top = self.folder / archive.stem
        self.binaries = {path.name.lower(): path for path in (self.top / "bin").iterdir()}

    def test_it_needs_no_dll_but_those_of_windows(self) -> None:
        for binary in self.binaries.values():
            dump = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", binary], text=True)
            needed = re.findall(r"dll name: (\S+)", dump.lower())
            self.assertEqual([name for name in needed
                              if name not in self.binaries and not OF_WINDOWS.fullmatch(name)], [])

    def test_all_that_it_bundles_has_its_licence(self) -> None:
        licensed = {re.sub(r"-\d.*", "", path.parent.name)
                    for path in (self.top / "share/doc/terrain/licences").glob("*/*")
                    if path.stat().st_size > 200}
        bundled = {LICENCE_OF_DLL[re.split(r"[-_.]", name)[0]] for name in self.binaries
                   if "terrain" not in name}
        self.assertEqual((bundled | set(COMPILED_IN)) - licensed, set())

    def test_its_programs_run_with_nothing_on_the_path(self) -> None:
        top = self.top.name
        sample = f'"{top}\\share\\terrain\\jacksboro.tif"'
        (self.folder / "run.bat").write_text("\r\n".join([
            "@echo off", "set PATH=",
            f'"{top}\\bin\\terrain-tool.exe" info {sample} --json >info.json',
            f'"{top}\\bin\\terrain-demo.exe" {sample} --size 160x90 --screenshot seen.png '
            "--set look.style=hillshade --set scene.plants=off --set scene.shadows=off", ""]),
            encoding="utf-8")
        log = self.run_program(self.folder / "run.bat").stderr.decode()
        self.assertEqual(json.loads((self.folder / "info.json").read_text())["max"], 1076)
        self.assertGreater((self.folder / "seen.png").stat().st_size, 5000)
        self.assertIn("Opened jacksboro.tif", log)
        self.assertNotIn("font is missing", log)


if __name__ == "__main__":
    unittest.main()
