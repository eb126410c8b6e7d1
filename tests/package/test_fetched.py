"""On a system with none of the libraries, a host takes a git checkout, which fetches them all.

TERRAIN_SOURCES names the folder that debian_sources filled.
"""

import hashlib
import os
import shlex
import shutil
import sys
import unittest
from pathlib import Path

from harness import CC, CMAKE, SOURCE, HostTest, needed, run

FETCHED = "zstd|jpeg|tiff|libz\\.|deflate|tinyexr"


class Fetched(HostTest):
    def stand_ins(self) -> Path:
        """Where Debian's archive is the very one that is pinned, its hash is checked too."""
        given, folder = Path(os.environ["TERRAIN_SOURCES"]), self.folder / "stand ins"
        folder.mkdir()
        pins = (SOURCE / "terrain/cmake/Pins.cmake").read_text()
        for source in given.glob("[a-z]*"):
            archive = given / ".apt" / f"{source.name}.tar.gz"
            exact = archive.exists() and hashlib.sha256(archive.read_bytes()).hexdigest() in pins
            (folder / (archive if exact else source).name).symlink_to(archive if exact else source)
        self.assertTrue(list(folder.glob("*.tar.gz")))
        return folder

    def repository(self) -> str:
        """Of the source, with its uncommitted changes but none of its builds."""
        copy = self.folder / "terrain source"
        for part in ("terrain", "shaders", "docs"):
            shutil.copytree(SOURCE / part, copy / part)
        for file in ("CMakeLists.txt", "LICENSE"):
            shutil.copy(SOURCE / file, copy)
        for words in (["init"], ["add", "."], ["commit", "-m", "Release"], ["tag", "release"]):
            run("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", *words,
                folder=copy, GIT_CONFIG_GLOBAL="/dev/null", GIT_DIR=".git", GIT_WORK_TREE=".",
                GIT_INDEX_FILE=".git/index")
        return copy.as_uri()

    def assert_works_alone(self, program: Path, shared: bool) -> None:
        self.assert_draws(program, shared)
        self.assertNotRegex(" ".join(needed(program)), FETCHED)

    def test_it_draws_and_so_does_what_it_installs(self) -> None:
        # A Python with no packages of its own.
        run(sys.executable, "-m", "venv", "--without-pip", self.folder / "python")
        bare = [f"-DCMAKE_FIND_ROOT_PATH={self.folder}", "-DMORE_LANGUAGES=CXX",
                *(f"-DCMAKE_FIND_ROOT_PATH_MODE_{kind}=ONLY"
                  for kind in ("INCLUDE", "LIBRARY", "PACKAGE"))]
        self.configure("-DWAY=fetch", f"-DFROM=GIT_REPOSITORY;{self.repository()};GIT_TAG;release",
                       f"-DTERRAIN_SOURCES={self.stand_ins()}", "-DTERRAIN_FETCH=glad",
                       f"-DPython3_EXECUTABLE={self.folder}/python/bin/python", *bare,
                       "-DTERRAIN_IMPORT=ON", "-DTERRAIN_GDAL=OFF", "-DTERRAIN_INSTALL=ON",
                       "-DCMAKE_INSTALL_LIBDIR=lib", "-DBUILD_SHARED_LIBS=ON")
        self.assertEqual(self.cached_names("PKG_CONFIG"), [])
        self.compile()
        self.assert_works_alone(self.build / "static", shared=False)

        run(CMAKE, "--install", self.build, "--prefix", self.folder / "first")
        prefix = (self.folder / "first").rename(self.folder / "moved")
        shutil.rmtree(self.build)
        self.assertTrue((prefix / "share/doc/terrain/licences/zstd/LICENSE").exists())
        for library in prefix.glob("lib/*.so"):
            self.assertNotRegex(" ".join(needed(library)), FETCHED)
            self.assertNotRegex(run("nm", "--dynamic", "--defined-only", library),
                                r" (ZSTD_|tj|jpeg_|TIFF|inflate|libdeflate_|LoadEXR)")
        self.configure("-DWAY=package", f"-DCMAKE_PREFIX_PATH={prefix}",
                       "-DCOMPONENTS=COMPONENTS;import", *bare)
        self.compile()
        for name in ("static", "shared", "import-static", "import-shared"):
            with self.subTest(name):
                self.assert_works_alone(self.build / name, shared=name.endswith("shared"))

        flags = run("pkg-config", "--cflags", "--libs", "terrain-import-static",
                    PKG_CONFIG_LIBDIR=str(prefix / "lib/pkgconfig"), PKG_CONFIG_PATH="")
        run(CC, "-DHOST_IMPORTS", "main.c", "glad1.c", "-I", os.environ["HOST_LOADER_INCLUDE"],
            "-I", os.environ["HOST_STB_INCLUDE"], os.environ["HOST_LOADER"], *shlex.split(flags),
            "-lEGL", folder=self.host)
        self.assert_works_alone(self.host / "a.out", shared=False)


if __name__ == "__main__":
    unittest.main()
