"""docs/interface.md says what the headers do."""

import re
import unittest

from write_interface import HEADERS, PAGE, describe_header, make_page

HEADER = """\
/* Things: see docs/limits.md. */
#ifndef TERRAIN_THING_H
#define TERRAIN_THING_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Of a * b, in [layer1]:
 *   a = 1
 *
 * Give `*it` to terrain_use. */
typedef struct terrain_thing {
    int a; /* Metres. */

    /* Seconds. */
    int b;
} terrain_thing;
/* Two of a kind. */
TERRAIN_API terrain_thing *terrain_make(int a,
                                        int b);
TERRAIN_API void terrain_use(void (*visit)(void));

#ifdef __cplusplus
}
#endif
#endif
"""


class InterfacePage(unittest.TestCase):
    def test_it_is_current(self):
        self.assertTrue(PAGE.read_text("utf-8") == make_page(),
                        "Run: cmake --build build --target interface-reference")

    def test_every_public_name_has_a_heading(self):
        code = "".join(re.sub(r"/\*.*?\*/", "", path.read_text("utf-8"), flags=re.DOTALL)
                       for path in HEADERS.glob("*.h"))
        names = set(re.findall(r"\bterrain_\w+", code))
        names |= set(re.findall(r"#define (TERRAIN_\w+)[ (]", code)) - {"TERRAIN_API"}
        headings = "".join(re.findall(r"^### .*", make_page(), re.MULTILINE))
        self.assertEqual(set(re.findall(r"`(\w+)`", headings)), names)

    def test_comments_become_prose_and_declarations_stay_whole(self):
        self.assertEqual(describe_header("thing.h", HEADER), [
            "## thing.h",
            "Things: see [limits.md](limits.md).",
            "### `terrain_thing`",
            "Of a \\* b, in \\[layer1]:",
            "```\na = 1\n```",
            "Give `*it` to `terrain_use`.",
            "```c\ntypedef struct terrain_thing {\n    int a; /* Metres. */\n\n"
            "    /* Seconds. */\n    int b;\n} terrain_thing;\n```",
            "### `terrain_make`, `terrain_use`",
            "Two of a kind.",
            "```c\nterrain_thing *terrain_make(int a,\n                            int b);\n"
            "void terrain_use(void (*visit)(void));\n```",
        ])


if __name__ == "__main__":
    unittest.main()
