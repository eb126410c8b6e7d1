"""A host builds terrain from source as a part of itself."""

import re
import shutil
import unittest

from harness import CMAKE, SOURCE, HostTest, run


class Embedded(HostTest):
    def setUp(self) -> None:
        """Copies the source, with its uncommitted changes but none of its builds."""
        super().setUp()
        self.copy = self.folder / "terrain source"
        self.copy.mkdir()
        shutil.copy(SOURCE / "CMakeLists.txt", self.copy)
        for part in ("terrain", "shaders", "demo", "tests"):
            shutil.copytree(SOURCE / part, self.copy / part)

    def check(self, way: str, origin: str) -> None:
        self.configure(f"-DWAY={way}", f"-DFROM={origin}", **self.only_packages("libzstd"))
        cache = (self.build / "CMakeCache.txt").read_text()
        names = re.findall(r"^(\w+):", cache, re.MULTILINE)
        self.assertEqual([name for name in names
                          if re.search("SDL|EGL|OPENGL|TIFF|CMOCKA|GLFW", name)], [])
        self.compile()
        self.assertEqual([path.name for path in self.build.rglob("*terrain*")
                          if path.suffix in (".a", ".so") or path.name == "terrain-tool"],
                         ["libterrain.a"])
        run(CMAKE, "--install", self.build, "--prefix", self.folder / "installed")
        self.assertFalse((self.folder / "installed").exists())

        program = (self.build / "static").rename(self.folder / "static")
        shutil.rmtree(self.build)
        shutil.rmtree(self.copy)
        self.assert_draws(program, shared=False)

    def test_add_subdirectory(self) -> None:
        self.check("subdirectory", str(self.copy))

    def test_fetch_content(self) -> None:
        for words in (["init"], ["add", "."], ["commit", "-m", "Release"], ["tag", "release"]):
            run("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", *words,
                folder=self.copy, GIT_CONFIG_GLOBAL="/dev/null", GIT_DIR=".git", GIT_WORK_TREE=".",
                GIT_INDEX_FILE=".git/index")
        self.check("fetch", self.copy.as_uri())


if __name__ == "__main__":
    unittest.main()
