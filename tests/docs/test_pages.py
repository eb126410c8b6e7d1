"""The manual's links lead somewhere, and the README's code compiles."""

import os
import re
import subprocess
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
README = ROOT / "README.md"
MANUAL = sorted((ROOT / "docs").glob("*.md"))
PAGES = [README, ROOT / "data/README.md", *MANUAL]


def prose_of(page):
    return re.sub(r"^ *```.*?^ *```", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)


def links_of(page):
    """The file and the anchor of each link or picture within the project."""
    text = re.sub(r"`[^`\n]*`", "", prose_of(page))
    for target in re.findall(r"\]\(([^)\s]+)\)", text):
        if not re.match(r"https?://", target):
            path, _, anchor = target.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


def anchors_of(page):
    """As GitHub makes them from the headings."""
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
            for heading in re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)}


class Pages(unittest.TestCase):
    maxDiff = None

    def test_every_link_and_picture_resolves(self):
        links = [(page, *link) for page in PAGES for link in links_of(page)]
        self.assertGreater(len(links), len(PAGES))
        self.assertEqual([f"{page.name}: {path.name}#{anchor}" for page, path, anchor in links
                          if not path.exists() or anchor and anchor not in anchors_of(path)], [])

    def test_the_readme_lists_every_page(self):
        self.assertEqual(set(MANUAL) - {path for path, _ in links_of(README)}, set())

    def test_the_readmes_code_is_c_and_cpp(self):
        code = re.search(r"```c\n(.*?)```", README.read_text("utf-8"), re.DOTALL)[1]
        program = ("#include <math.h>\n#include <terrain/terrain.h>\n"
                   "void use(terrain_gl_loader glfwGetProcAddress, double seconds)\n"
                   f"{{\n{code}}}\n")
        for language, standard in (("c", "c11"), ("c++", "c++20")):
            with self.subTest(standard):
                done = subprocess.run(
                    [os.environ["CC"], f"-std={standard}", "-pedantic-errors", "-Wall", "-Werror",
                     "-fsyntax-only", "-I", ROOT / "terrain/include", "-x", language, "-"],
                    input=program, capture_output=True, text=True, check=False)
                self.assertEqual(done.returncode, 0, done.stderr)


if __name__ == "__main__":
    unittest.main()
