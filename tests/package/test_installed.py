"""A host uses an installed terrain, which has been moved since."""

import json
import os
import shlex
import tarfile
import unittest
from pathlib import Path

import interface
from harness import BUILD, CC, CMAKE, COMPONENTS, VERSION, HostTest, run


class Installed(HostTest):
    def setUp(self) -> None:
        super().setUp()
        run(CMAKE, "--install", BUILD, "--prefix", self.folder / "first")
        self.prefix = (self.folder / "first").rename(self.folder / "moved")
        self.libraries = next(self.prefix.rglob("libterrain.a")).parent

    def find(self, wanted: str, components: str = "", *options: str) -> None:
        self.configure("-DWAY=package", f"-DCMAKE_PREFIX_PATH={self.prefix}", f"-DWANTED={wanted}",
                       f"-DCOMPONENTS={components}", *options)

    def write_caller(self, component: str) -> Path:
        """A program that links every function of the component."""
        uses = "".join(f"(void (*)(void)){name}, "
                       for name in interface.exported(f"terrain_{component}"))
        path = self.host / f"call_{component}.c"
        path.write_text(f"#include <terrain/{component}.h>\nvoid (*uses[])(void) = {{{uses}}};\n"
                        "int main(void) { return !uses[0]; }\n")
        return path

    def test_find_package(self) -> None:
        others = [name for name in COMPONENTS if name != "import"]
        for component in others:
            self.write_caller(component)
        self.find("1.0", ";".join(["COMPONENTS", *COMPONENTS]), "-DCALLED=" + ";".join(others))
        self.assertEqual(self.cached_names("PKG_CONFIG"), [])
        self.compile()
        for component in others:
            run(self.build / f"call-{component}")
            run(self.build / f"call-{component}_shared")
        for name in ("static", "shared", "import-static", "import-shared"):
            with self.subTest(name):
                self.assert_draws(self.build / name, shared=name.endswith("shared"))

    def test_only_the_import_component_needs_its_libraries(self) -> None:
        without_tiff = "-DCMAKE_DISABLE_FIND_PACKAGE_TIFF=ON"
        self.find("1", "", without_tiff)
        self.find("1", "OPTIONAL_COMPONENTS;import", without_tiff)
        with self.assertRaisesRegex(AssertionError, r"import\s+is\s+missing[^*]*libtiff"):
            self.find("1", "COMPONENTS;import", without_tiff)
        with self.assertRaisesRegex(AssertionError, r"component\s+metal\s+is\s+missing"):
            self.find("1", "COMPONENTS;metal")
        with self.assertRaisesRegex(AssertionError, r"compatible\s+with\s+requested\s+version"):
            self.find("2")

    def flags(self, *modules: str) -> list[str]:
        return shlex.split(run("pkg-config", "--cflags", "--libs",
                               *(f"{module} = {VERSION}" for module in modules),
                               PKG_CONFIG_PATH=str(self.libraries / "pkgconfig")))

    def link(self, module: str, *options: str) -> Path:
        flags = self.flags(module)
        program = self.folder / module
        run(CC, "main.c", "glad1.c", "-o", program, "-I", os.environ["HOST_LOADER_INCLUDE"], "-I",
            os.environ["HOST_STB_INCLUDE"], os.environ["HOST_LOADER"], *options, *flags, "-lEGL",
            folder=self.host)
        return program

    def test_pkg_config(self) -> None:
        for module in ("terrain", "terrain-static", "terrain-import", "terrain-import-static"):
            with self.subTest(module):
                program = self.link(module, *["-DHOST_IMPORTS"] * ("import" in module))
                self.assert_draws(program, shared=not module.endswith("static"),
                                  LD_LIBRARY_PATH=str(self.libraries))
        for component in COMPONENTS:
            for module in (f"terrain-{component}", f"terrain-{component}-static"):
                run(CC, self.write_caller(component), "-o", self.folder / "caller",
                    *self.flags(module))

    def test_no_name_clashes_even_in_parts_that_the_host_does_not_use(self) -> None:
        archives = map(str, self.libraries.glob("libterrain*.a"))
        self.link("terrain-import-static", "-Wl,--whole-archive", *archives,
                  "-Wl,--no-whole-archive",
                  *self.flags(*(f"terrain-{name}-static" for name in COMPONENTS)))

    def test_the_programs_run_with_their_data(self) -> None:
        data = self.prefix / "share/terrain"
        info = run(self.prefix / "bin/terrain-tool", "info", data / "jacksboro.tif", "--json",
                   "--config", data / "terrain.ini", XDG_CACHE_HOME=str(self.folder))
        self.assertGreater(json.loads(info)["max"], json.loads(info)["min"])
        # That the viewer reads this copy, and not the checkout's, shows when it is damaged.
        (data / "terrain.ini").write_text("[surface]\nno_such_key = 1\n")
        with self.assertRaisesRegex(AssertionError, "moved/.*terrain.ini:2"):
            run(self.prefix / "bin/terrain-demo", "generated:33", "--frames", "1",
                SDL_VIDEODRIVER="offscreen", XDG_DATA_HOME=str(self.folder))

    def test_the_archive_holds_what_is_installed(self) -> None:
        run(os.environ["CPACK"], "-B", self.folder / "packed", folder=BUILD)
        with tarfile.open(next(self.folder.glob(f"packed/terrain-{VERSION}-*.tar.gz"))) as archive:
            packed = {member.name.split("/", 1)[1] for member in archive if not member.isdir()}
        self.assertEqual(packed, {str(path.relative_to(self.prefix))
                                  for path in self.prefix.rglob("*") if not path.is_dir()})


if __name__ == "__main__":
    unittest.main()
