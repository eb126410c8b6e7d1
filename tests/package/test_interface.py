"""The headers and libraries show a host what they should, and nothing else."""

import os
import re
import unittest

import interface
from harness import CC, LIBRARIES, VERSION, run
from interface import HEADERS, INCLUDE

ARCHIVES = [os.environ[f"STATIC_{library}"] for library in LIBRARIES]
STRICT = ["-pedantic-errors", "-Wall", "-Wextra", "-Wconversion", "-Werror", "-fsyntax-only"]


class Headers(unittest.TestCase):
    def test_each_compiles_alone_as_c_and_cpp(self) -> None:
        for header in HEADERS:
            text = f"#include <terrain/{header.name}>\n" * 2
            text += "size_t use(void) { TERRAIN_DECLARE(terrain_hooks, h); return h.size; }\n"
            for language, standard in (("c", "c99"), ("c++", "c++11")):
                with self.subTest(header=header.name, language=language):
                    run(CC, f"-std={standard}", *STRICT, "-I", INCLUDE, "-x", language, "-",
                        given=text)

    def test_cpp_links_every_function_by_its_c_name(self) -> None:
        names = interface.exported()
        uses = "".join(f"auto *use_{name} = &{name};\n" for name in names)
        assembly = run(CC, "-S", "-o", "-", "-I", INCLUDE, "-x", "c++", "-",
                       given=interface.EVERY_HEADER + uses)
        self.assertEqual(re.findall(r"\b_Z\w*terrain\w*", assembly), [])

    def test_they_show_no_other_library(self) -> None:
        """Since each compiles alone, it can name no type but from these."""
        for header in HEADERS:
            for name in re.findall(r"#\s*include\s*(\S+)", header.read_text()):
                if (header.name, name) == ("vulkan.h", "<vulkan/vulkan_core.h>"):
                    continue
                if name not in ("<stdbool.h>", "<stddef.h>", "<stdint.h>", "<string.h>"):
                    self.assertIn(header.with_name(name.strip('"')), HEADERS)
            self.assertEqual(re.findall(r"\bstruct (?!terrain_)\w+ *[*;{]", header.read_text()), [])

    def test_they_have_the_projects_version(self) -> None:
        text = interface.preprocess("#include <terrain/core.h>\nTERRAIN_VERSION_MAJOR "
                                    "TERRAIN_VERSION_MINOR TERRAIN_VERSION_PATCH\n")
        self.assertEqual(text.split()[-3:], VERSION.split("."))


class Recorded(unittest.TestCase):
    maxDiff = None

    def test_every_released_function_is_still_exported(self) -> None:
        for name, library in (("symbols.txt", "terrain"), ("import-symbols.txt", "terrain_import")):
            self.assertLessEqual(set((interface.RECORDED / name).read_text().split()),
                                 set(interface.exported(library)))

    def test_the_libraries_export_just_what_the_headers_declare(self) -> None:
        declared = re.findall(r"(terrain_\w+)\(", interface.preprocess(interface.EVERY_HEADER))
        self.assertCountEqual(declared, interface.exported())


class Archives(unittest.TestCase):
    def symbols(self, *options: str) -> set[str]:
        listing = run("nm", "--portability", *options, *ARCHIVES)
        return {line.split()[0] for line in listing.splitlines() if line and line[-1] != ":"}

    def test_every_global_name_has_our_prefix(self) -> None:
        names = self.symbols("--extern-only", "--defined-only")
        self.assertIn("terrain_world_create", names)
        self.assertEqual({name for name in names if not re.match("terrain_|trn_", name)}, set())

    def test_nothing_exits_prints_or_changes_the_process(self) -> None:
        names = self.symbols("--undefined-only")
        self.assertIn("malloc", names)
        banned = ("_?exit|_Exit|quick_exit|abort|assert_fail|raise|atexit|v?[fd]?printf|f?puts|"
                  "f?putc|putchar|fwrite|perror|stdout|stderr|setlocale|setenv|putenv|chdir|signal|"
                  "sigaction|s?rand|strtok")
        self.assertEqual({name for name in names if re.fullmatch(f"(__)?({banned})(_chk)?", name)},
                         set())

    def test_no_data_is_writable(self) -> None:
        found = set()
        for line in run("objdump", "--syms", *ARCHIVES).splitlines():
            if "file format" in line:
                member = line.split(".")[0]
            elif re.search(r"\s(\.t?(data|bss)(?!\.rel\.ro)\S*|\*COM\*)\s+0*[1-9a-f]", line):
                # Compilers name a function's static variable `name.1` or `function.name`.
                found.add((member, re.sub(r"\.\d+$", "", line.split()[-1]).split(".")[-1]))
        # stb_image's allocator takes no context, so a thread holds ours for the length of a call.
        ours = {("bitmap", "decoding"), ("png_file", "current")}
        # GDAL's drivers are registered once for the whole process.
        ours |= {("gdal_session", "lock"), ("gdal_session", "started")}
        self.assertLessEqual(ours, found)
        # The rest are stb_image's own: its errors' text, and tables and settings that never change.
        self.assertEqual({(member, name) for member, name in found - ours
                          if member not in ("bitmap", "png_file")
                          or not re.search("stbi|invalid_chunk|first_row_filter", name)}, set())


if __name__ == "__main__":
    unittest.main()
