"""A host builds terrain from the source archive, with no program but a compiler and CMake."""

import shutil
import unittest

from harness import BUILD, CMAKE, VERSION, HostTest, needed, run

ARCHIVE = BUILD / f"terrain-{VERSION}-source.tar.gz"


class Archive(HostTest):
    @classmethod
    def setUpClass(cls) -> None:
        run(CMAKE, "--build", BUILD, "--target", "source-archive")

    def test_fetch_content_in_a_unity_build_with_fast_maths_and_a_shared_zstd(self) -> None:
        (self.host / "own_libraries.cmake").write_text("""
            find_library(shared_zstd libzstd.so REQUIRED)
            add_library(zstd::libzstd_shared SHARED IMPORTED)
            set_target_properties(zstd::libzstd_shared PROPERTIES
                                  IMPORTED_LOCATION ${shared_zstd})""")
        options, environment = self.only_a_compiler()
        self.configure("-DWAY=fetch", f"-DFROM=URL;{ARCHIVE}", "-DCMAKE_UNITY_BUILD=ON",
                       "-DCMAKE_C_FLAGS=-ffast-math", "-DOPTIONS=-ffinite-math-only", *options,
                       "-DTERRAIN_VULKAN=ON", **environment)
        self.assertEqual(self.cached_names("(?i)python|glad|glslang|pkg_config"), [])
        self.compile(**environment)
        self.assertEqual({path.name for path in self.build.rglob("*terrain*")
                          if path.suffix in (".a", ".so") or path.name == "terrain-tool"},
                         {"libterrain.a", "libterrain_vulkan.a"})
        run(CMAKE, "--install", self.build, "--prefix", self.folder / "installed")
        self.assertFalse((self.folder / "installed").exists())

        program = (self.build / "static").rename(self.folder / "static")
        shutil.rmtree(self.build)
        self.assertIn("libzstd.so.1", needed(program))
        self.assert_draws(program, shared=False)

    def test_every_part_is_ready_and_a_changed_shader_is_not_stale(self) -> None:
        run("tar", "xf", ARCHIVE, folder=self.folder)
        source = self.folder / f"terrain-{VERSION}"
        options, environment = self.only_a_compiler()
        run(CMAKE, "-S", source, "-B", self.build, "-DTERRAIN_VULKAN=ON",
            "-DFETCHCONTENT_FULLY_DISCONNECTED=ON", *options, CXX=shutil.which("c++") or "",
            **environment)
        self.assertEqual(self.cached_names("(?i)python|glad|pkg_config"), [])
        self.assertTrue(list(self.build.rglob("*.spv")))

        embedded = next(self.build.rglob("trn_shader.c"))
        mark = "'\\x40'," * 9
        self.assertNotIn(mark, embedded.read_text())
        with open(source / "shaders/wire.glsl", "a", encoding="utf-8") as shader:
            shader.write("// @@@@@@@@@\n")
        with self.assertRaisesRegex(AssertionError, r"needs\s+glslangValidator"):
            run(CMAKE, self.build, "-DTERRAIN_DEMO=OFF", **environment)
        run(CMAKE, self.build, "-DTERRAIN_VULKAN=OFF", **environment)
        self.compile("--target", "terrain-trn_shader", **environment)
        self.assertIn(mark, embedded.read_text())


if __name__ == "__main__":
    unittest.main()
