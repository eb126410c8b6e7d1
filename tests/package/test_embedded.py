"""What a host's project gets when it configures a checkout of terrain as a part of itself."""

import json
import re
import shlex
import unittest

from harness import SOURCE, HostTest, run


class Embedded(HostTest):
    def embed(self, *options: str) -> None:
        link = self.folder / "terrain source"
        if not link.exists():
            link.symlink_to(SOURCE)
        self.configure("-DWAY=subdirectory", f"-DFROM={link}", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
                       *options)

    def commands(self) -> dict[str, list[str]]:
        entries = json.loads((self.build / "compile_commands.json").read_text())
        return {entry["file"]: shlex.split(entry["command"]) for entry in entries}

    def test_it_looks_only_for_what_the_runtime_needs(self) -> None:
        self.embed("-DFETCHCONTENT_FULLY_DISCONNECTED=ON")
        self.assertEqual(
            self.cached_names("SDL|EGL|OPENGL|TIFF|CMOCKA|GLFW|CURL|VULKAN_|PKG_CONFIG|CXX_COMPILER$"),
            [])

    def test_ofast_reaches_none_of_our_files(self) -> None:
        """An optimised build is slow, so this asks the compiler what each set of flags means."""
        self.embed("-DOPTIONS=-Ofast", "-DFETCHCONTENT_FULLY_DISCONNECTED=ON")
        fast = set()
        asked = set()
        for file, words in self.commands().items():
            command = tuple(words[:words.index("-o")])
            if command not in asked:
                asked.add(command)
                macros = run(*command, "-dM", "-E", "-x", "c", "/dev/null")
                if re.search("__FAST_MATH__|__FINITE_MATH_ONLY__ 1|__ASSOCIATIVE_MATH__", macros):
                    fast.add(file)
        self.assertGreater(len(asked), 1)
        self.assertEqual(fast, {str(self.host / "main.c")})

    def test_the_hosts_targets_come_before_the_system(self) -> None:
        for header in ("zstd/zstd.h", "maths/cglm/struct/vec3.h", "fonts/stb_truetype.h"):
            (self.host / header).parent.mkdir(parents=True)
            (self.host / header).touch()
        (self.host / "own_libraries.cmake").write_text("""
            add_executable(zstd glad1.c)
            add_library(libzstd_static STATIC glad1.c)
            target_include_directories(libzstd_static PUBLIC zstd)
            add_library(cglm_headers INTERFACE)
            target_include_directories(cglm_headers INTERFACE
                $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/maths> $<INSTALL_INTERFACE:include>)
            add_library(stb INTERFACE)
            target_include_directories(stb INTERFACE fonts)
            target_compile_definitions(stb INTERFACE STB_TRUETYPE_IMPLEMENTATION)""")
        self.embed("-DFETCHCONTENT_FULLY_DISCONNECTED=ON")
        command = " ".join(next(words for file, words in self.commands().items()
                                if file.endswith("/zstd_frame.c")))
        self.assertIn(f"{self.host}/zstd", command)
        self.assertIn(f"{self.host}/maths", command)
        self.assertEqual(self.cached_names("TERRAIN_(ZSTD|CGLM)"), [])
        # Its stb lacks the part that terrain needs.
        self.assertNotRegex(command, "fonts|STB_TRUETYPE")

    def test_what_is_too_old_is_passed_over(self) -> None:
        (self.folder / "zstd.h").write_text("#define ZSTD_VERSION_MINOR 3\n")
        with self.assertRaisesRegex(AssertionError, r"no\s+zstd\s+that\s+is\s+new\s+enough"):
            self.embed(f"-DTERRAIN_ZSTD_INCLUDE={self.folder}",
                       "-DFETCHCONTENT_FULLY_DISCONNECTED=ON")
        glad = self.folder / "glad"
        glad.write_text("#!/bin/sh\necho 'usage: glad [--generator c] [--profile core]'\n")
        glad.chmod(0o755)
        with self.assertRaisesRegex(AssertionError, r"needs\s+glad\s+2\.0,\s+or\s+Python"):
            self.embed("-UTERRAIN_ZSTD_INCLUDE", f"-DTERRAIN_GLAD={glad}",
                       "-DCMAKE_DISABLE_FIND_PACKAGE_Python3=ON")

    def test_a_download_that_is_not_the_pinned_one_is_refused(self) -> None:
        run("tar", "czf", self.folder / "zstd.tar.gz", "host", folder=self.folder)
        with self.assertRaisesRegex(AssertionError, r"does\s+not\s+match\s+expected\s+value"):
            self.embed("-DTERRAIN_FETCH=zstd", f"-DTERRAIN_SOURCES={self.folder}")

    def test_what_cannot_be_fetched_is_named(self) -> None:
        with self.assertRaisesRegex(AssertionError, r"needs\s+GDAL\s+3\.6[^*]*TERRAIN_GDAL=OFF"):
            self.embed("-DTERRAIN_IMPORT=ON", f"-DTERRAIN_GDAL_INCLUDE={self.folder}",
                       "-DFETCHCONTENT_FULLY_DISCONNECTED=ON")


if __name__ == "__main__":
    unittest.main()
