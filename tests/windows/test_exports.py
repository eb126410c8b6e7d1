"""Each DLL exports exactly the functions that its public headers declare."""

import re
import subprocess
import unittest

from wine_harness import PROGRAMS, ROOT

HEADERS = ROOT / "terrain/include/terrain"
COMPONENTS = ("import", "http", "vulkan")


def declared() -> dict[str, set[str]]:
    """By DLL. The compiler lists them, since the build's own list comes from reading the text."""
    source = "".join(f"#include <terrain/{header.name}>\n" for header in HEADERS.glob("*.h"))
    listing = subprocess.check_output(
        ["gcc", "-fsyntax-only", "-aux-info", "/dev/stdout", f"-I{HEADERS.parent}", "-xc", "-"],
        input=source, text=True)
    functions: dict[str, set[str]] = {}
    for header, name in re.findall(r"/(\w+)\.h:\d+:NC \*/ extern .*?\b(terrain_\w+) \((?!\*)",
                                   listing):
        dll = f"terrain_{header}" if header in COMPONENTS else "terrain"
        functions.setdefault(f"lib{dll}.dll", set()).add(name)
    return functions


def exported(dll: str) -> set[str]:
    dump = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", PROGRAMS / dll], text=True)
    table = dump.split("[Ordinal/Name Pointer] Table\n")[1].split("\n\n")[0]
    return {line.split()[-1] for line in table.splitlines()}


class Exports(unittest.TestCase):
    def test_they_are_the_public_interface(self) -> None:
        functions = declared()
        self.assertIn("terrain_world_create", functions["libterrain.dll"])
        for dll, names in functions.items():
            with self.subTest(dll):
                self.assertEqual(exported(dll), names)

    def test_a_program_that_links_the_static_library_exports_none_of_it(self) -> None:
        self.assertEqual(exported("terrain-tool.exe"),
                         {"NvOptimusEnablement", "AmdPowerXpressRequestHighPerformance"})


if __name__ == "__main__":
    unittest.main()
