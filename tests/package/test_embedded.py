"""A host builds terrain from source as a part of itself."""

import json
import re
import shlex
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

    def check(self, way: str, origin: str, *options: str) -> None:
        self.configure(f"-DWAY={way}", f"-DFROM={origin}", *options,
                       **self.only_packages("libzstd", "libturbojpeg"))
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

    def test_add_subdirectory_in_a_unity_build_with_fast_maths(self) -> None:
        self.check("subdirectory", str(self.copy), "-DCMAKE_UNITY_BUILD=ON",
                   "-DCMAKE_C_FLAGS=-ffast-math", "-DOPTIONS=-ffinite-math-only")

    def test_ofast_reaches_none_of_our_files(self) -> None:
        """An optimised build is slow, so this asks the compiler what each set of flags means."""
        self.configure("-DWAY=subdirectory", f"-DFROM={self.copy}", "-DOPTIONS=-Ofast",
                       "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
        fast = set()
        asked = set()
        for entry in json.loads((self.build / "compile_commands.json").read_text()):
            words = shlex.split(entry["command"])
            command = tuple(words[:words.index("-o")])
            if command not in asked:
                asked.add(command)
                macros = run(*command, "-dM", "-E", "-x", "c", "/dev/null")
                if re.search("__FAST_MATH__|__FINITE_MATH_ONLY__ 1|__ASSOCIATIVE_MATH__", macros):
                    fast.add(entry["file"])
        self.assertGreater(len(asked), 1)
        self.assertEqual(fast, {str(self.host / "main.c")})

    def test_configuring_names_a_dependency_that_is_too_old(self) -> None:
        way = ("-DWAY=subdirectory", f"-DFROM={self.copy}")
        glad = self.folder / "glad"
        glad.write_text("#!/bin/sh\necho 'usage: glad [--generator c] [--profile core]'\n")
        glad.chmod(0o755)
        with self.assertRaisesRegex(AssertionError, r"needs\s+glad\s+2\.0"):
            self.configure(*way, f"-DTERRAIN_GLAD={glad}")
        (self.folder / "libzstd.pc").write_text("Name: zstd\nDescription: Old\nVersion: 1.3.3\n")
        with self.assertRaisesRegex(AssertionError, r"libzstd\s*>=\s*1\.4"):
            self.configure(*way, PKG_CONFIG_PATH=str(self.folder))

    def test_fetch_content(self) -> None:
        for words in (["init"], ["add", "."], ["commit", "-m", "Release"], ["tag", "release"]):
            run("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", *words,
                folder=self.copy, GIT_CONFIG_GLOBAL="/dev/null", GIT_DIR=".git", GIT_WORK_TREE=".",
                GIT_INDEX_FILE=".git/index")
        self.check("fetch", self.copy.as_uri())


if __name__ == "__main__":
    unittest.main()
