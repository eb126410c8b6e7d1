"""The source keeps to the layout that docs/architecture.md describes."""

import graphlib
import re
import unittest
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Optional

ROOT = Path(__file__).resolve().parents[2]
LIBRARY = ROOT / "terrain"

# A folder of terrain/ includes only itself and the folders in the rows above its own.
ROWS = [
    ["include"],
    ["base"],
    ["settings"],
    ["tiles"],
    ["bake", "stream"],
    ["edit", "material"],
    ["query", "scatter"],
    ["world"],
    ["lod"],
    ["draw"],
    ["gl", "spirv"],
]
ROW_OF = {folder: number for number, row in enumerate(ROWS) for folder in row}
# These include only themselves and the public headers, and nothing includes them.
OPTIONAL = {"import", "generate", "http", "vulkan"}

SUFFIXES = {".c", ".cpp", ".h", ".glsl", ".vert", ".tesc", ".tese", ".frag", ".comp"}
SOURCES = sorted(
    path
    for part in ("terrain", "shaders", "demo")
    for path in (ROOT / part).rglob("*")
    if path.suffix in SUFFIXES
)
C_FILES = [path for path in SOURCES if path.suffix in (".c", ".cpp", ".h")]


def name_of(path: Path) -> str:
    return path.relative_to(ROOT).as_posix()


def folder_of(path: Path) -> Optional[str]:
    """The folder of terrain/ that holds the file; None outside the library."""
    return path.relative_to(LIBRARY).parts[0] if path.is_relative_to(LIBRARY) else None


def code_of(path: Path) -> str:
    """The file without its comments, strings and characters."""
    skipped = r"""/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
    return re.sub(skipped, " ", path.read_text(encoding="utf-8"), flags=re.DOTALL)


def included_names(path: Path) -> list[str]:
    text = path.read_text(encoding="utf-8")
    return re.findall(r'^\s*#\s*include\s*["<]([^">]+)[">]', text, re.MULTILINE)


def includes_of(path: Path) -> list[Path]:
    """The project's own files that this one includes."""
    folders = (path.parent, LIBRARY / "include", LIBRARY, ROOT / "demo", ROOT / "shaders")
    found = (
        next((folder / name for folder in folders if (folder / name).is_file()), None)
        for name in included_names(path)
    )
    return [file.resolve() for file in found if file]


def may_include(folder: Optional[str], other: Optional[str]) -> bool:
    if other in (folder, "include"):
        return True
    return folder in ROW_OF and other in ROW_OF and ROW_OF[other] < ROW_OF[folder]


def repeats(names: Iterable[tuple[str, Path]]) -> list[str]:
    places = defaultdict(set)
    for name, path in names:
        places[name].add(name_of(path))
    return [f"{name}: {', '.join(sorted(at))}" for name, at in places.items() if len(at) > 1]


class Layout(unittest.TestCase):
    def assert_none(self, faults: Iterable[str]) -> None:
        listed = sorted(set(faults))
        self.assertFalse(bool(listed), "\n" + "\n".join(listed))

    def test_the_source_is_found_and_read(self) -> None:
        core = LIBRARY / "include/terrain/core.h"
        self.assertIn(core, C_FILES)
        self.assertIn(core, includes_of(LIBRARY / "base/error.h"))
        self.assertIn("struct terrain_error {", code_of(core))

    def test_every_folder_has_its_place(self) -> None:
        self.assert_none(
            f"terrain/{folder}"
            for folder in map(folder_of, C_FILES)
            if folder and folder not in ROW_OF and folder not in OPTIONAL
        )

    def test_includes_follow_the_order_of_folders(self) -> None:
        """So the optional parts and the programs see only the public headers."""
        self.assert_none(
            f"{name_of(path)} includes {name_of(other)}"
            for path in C_FILES
            for other in includes_of(path)
            if not other.is_relative_to(ROOT / "shaders")
            and not may_include(folder_of(path), folder_of(other))
        )

    def test_no_files_include_each_other_in_a_circle(self) -> None:
        """A C file and its header count as one."""
        uses = defaultdict(set)
        for path in C_FILES:
            unit = name_of(path.with_suffix(""))
            uses[unit] |= {name_of(other.with_suffix("")) for other in includes_of(path)} - {unit}
        try:
            graphlib.TopologicalSorter({unit: sorted(uses[unit]) for unit in uses}).prepare()
        except graphlib.CycleError as circle:
            self.fail(" includes ".join(reversed(circle.args[1])))

    def test_only_terrain_gl_knows_opengl(self) -> None:
        self.assert_none(
            name_of(path)
            for path in C_FILES
            if folder_of(path) not in (None, "gl")
            and (
                re.search(r"\b(gl[A-Z]\w+\s*\(|GL_[A-Z]|GL(u?int|enum)\b|Glad)", code_of(path))
                or any(re.match(r"glad/|GL(ES\d)?/", name) for name in included_names(path))
            )
        )

    def test_answers_use_no_maths_that_c_libraries_round_differently(self) -> None:
        """base/portable_maths.h has what they need. Light and the order of reads are no answers."""
        answering = {"tiles", "bake", "edit", "material", "query", "scatter", "generate"}
        surface = r"srgb|portable_maths|fine_|surface_|shape_|detail_|ground_|world_(?!focus)"
        rounded = r"\b(a?(sin|cos|tan)h?|atan2|pow|exp(2|m1)?|log(2|10|1p)?|hypot|cbrt|erf)f?\s*\("
        self.assert_none(
            name_of(path)
            for path in C_FILES
            if (folder_of(path) in answering and path.name != "daylight.c")
            or (folder_of(path) in ("base", "stream", "world") and re.match(surface, path.name))
            if re.search(rounded, code_of(path))
        )

    def test_no_two_files_share_a_name(self) -> None:
        self.assert_none(repeats((path.name, path) for path in SOURCES))

    def test_a_struct_name_means_one_thing(self) -> None:
        """A file for each operating system may define the same struct."""
        self.assert_none(
            repeats(
                (name, path.with_name(re.sub(r"_(posix|windows)\b", "_*", path.name)))
                for path in C_FILES
                for name in re.findall(r"\b(?:struct|union)\s+(\w+)\s*\{", code_of(path))
            )
        )

    def test_no_file_is_longer_than_500_lines(self) -> None:
        self.assert_none(name_of(path) for path in SOURCES if path.read_bytes().count(b"\n") > 500)


if __name__ == "__main__":
    unittest.main()
