"""--edits, with a file that tests/unit/world/save_games.c describes."""

import shutil
import struct
import unittest
from pathlib import Path

from harness import ToolTest

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures"
MAP = ("steps.raw", "--set", "import.raw_type=f32le", "--set", "import.raw_size=41x41",
       "--set", "import.cell_size=8")
EDITED = (*MAP, "--edits", "all.edits")
# A written sample, a sample under the pad, the hole, and ground that is not edited.
PLACES = b"24 32\n72 64\n36 66\n240 240\n"


class Edits(ToolTest):
    def setUp(self) -> None:
        super().setUp()
        heights = [900 + i % 7 for i in range(41 * 41)]
        (self.folder / "steps.raw").write_bytes(struct.pack("<1681f", *heights))
        shutil.copy(FIXTURES / "v3.edits", self.folder / "all.edits")

    def heights(self, *arguments: str) -> list[str]:
        words = self.output("sample", *arguments, given=PLACES).split()
        return [word if word == "hole" else f"{float(word):.1f}" for word in words]

    def test_queries_see_them(self) -> None:
        self.assertEqual(self.heights(*EDITED)[1:], ["905.0", "hole", "900.0"])
        hit = self.output("raycast", *EDITED, given=b"70 999 70 0 -1 0\n")
        self.assertEqual([float(word) for word in hit.split()], [70, 905, 70])
        self.assertEqual(self.records("info", *EDITED)[0]["min"], 880)

    def test_bake_and_export_include_them_and_say_what_is_lost(self) -> None:
        expected = self.heights(*EDITED)
        for command, name in (("bake", "out.terrain"), ("export", "out.tif")):
            _, errors = self.run_tool(0, command, *EDITED, "-o", name)
            self.assertIn("8 x 8 m apart", errors)
            self.assertIn("Paint", errors)
            found = self.heights(name)
            self.assertEqual(found[:2] + found[3:], expected[:2] + expected[3:])
            self.assertNotIn("left out", self.run_tool(0, command, *MAP, "-o", name)[1])

    def test_a_wrong_file_is_refused(self) -> None:
        self.refused(1, "41 x 41", "info", "slope.raw", "--config", "slope.ini",
                     "--edits", "all.edits")
        self.refused(1, "absent.edits", "bake", *MAP, "--edits", "absent.edits",
                     "-o", "out.terrain")
        self.refused(1, "Will not replace", "export", *EDITED, "-o", "all.edits")
        self.refused(2, "only once", "info", *EDITED, "--edits", "all.edits")


if __name__ == "__main__":
    unittest.main()
