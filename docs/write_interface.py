"""Writes docs/interface.md from the public headers."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

DOCS = Path(__file__).resolve().parent
HEADERS = DOCS.parent / "terrain/include/terrain"
PAGE = DOCS / "interface.md"
# In the order in which a newcomer meets them. Any others follow, by name.
FIRST = ["core", "settings", "source", "world", "render", "look", "material", "query", "edit"]

INTRODUCTION = """\
# The interface

<!-- The target interface-reference writes this page from the headers. Change those, not this. -->

This page lists every public type, constant and function, with what its header says of it. Include
`<terrain/terrain.h>` for all but those of the components `import`, `http` and `vulkan`.
[Concepts](concepts.md) defines the terms.
"""

COMMENT = re.compile(r"/\*(.*?)\*/", re.DOTALL)
# Include guards, includes and whatever depends on the compiler.
PLUMBING = re.compile(
    r"^#ifndef \w+_H\n#define \w+_H\n|^#if(?:def)? .*?^#endif\n|^#include[^\n]*\n|^#endif\n",
    re.MULTILINE | re.DOTALL,
)
DECLARED_NAME = re.compile(
    r"^#define (TERRAIN_\w+)"
    r"|^TERRAIN_API[^(]*?(terrain_\w+)\("
    r"|^typedef [^(;{]*\(\*(terrain_\w+)\)"
    r"|^(?:typedef [^(;{]*|} )\b(terrain_\w+);",
    re.MULTILINE,
)
SPECIAL = re.compile(
    r"docs/(?P<page>[\w-]+\.md)|(?P<code>`[^`]*`|[\w.]*_\w+(?:\([^)]*\)|\.h\b)?)|[*<\[]"
)


@dataclass
class Entry:
    """A comment, and the declarations that follow it up to the next comment or blank line."""

    comment: str
    code: str

    def names(self) -> list[str]:
        return [match[match.lastindex or 0] for match in DECLARED_NAME.finditer(self.code)]


def split_entries(text: str) -> Iterator[Entry]:
    """The first entry is the header's own comment, which has no code."""
    text = PLUMBING.sub("", text)
    # A struct's blank lines are followed by indented ones, and so do not end it.
    for part in re.split(r"\n(?=/\*)|\n\n(?=\S)", text):
        part = part.strip("\n")
        comment = COMMENT.match(part)
        if comment:
            yield Entry(comment[1], part[comment.end():].strip("\n"))
        elif part:
            yield Entry("", part)


def mark_up(sentences: str) -> str:
    """Links the manual's pages, and keeps Markdown's hands off names and arithmetic."""

    def replace(match: re.Match[str]) -> str:
        if match["page"]:
            return f"[{match['page']}]({match['page']})"
        if match["code"]:
            return f"`{match['code'].strip('`')}`"
        return "\\" + match[0]

    return SPECIAL.sub(replace, sentences)


def comment_as_markdown(comment: str) -> list[str]:
    """Its paragraphs. Lines that are indented further, such as formulas, stay as they are."""
    text = re.sub(r"^ \* ?", "", comment.strip(), flags=re.MULTILINE)
    blocks = []
    for block in re.split(r"\n\n|((?:\n  .*)+)", text):
        if block and block.startswith("\n  "):
            blocks.append(f"```{textwrap.dedent(block)}\n```")
        elif block:
            blocks.append(mark_up(block.strip()))
    return blocks


def code_as_markdown(code: str) -> str:
    """Leaves out what is there only for the compiler."""
    code = re.sub(r"^static inline .*?^}\n?", "", code, flags=re.MULTILINE | re.DOTALL)
    code = re.sub(r"^ +\w+_32_BITS = .*\n", "", code, flags=re.MULTILINE)
    mark = "TERRAIN_API "
    code = re.sub(
        rf"^{mark}([^;]*;)",
        lambda match: match[1].replace("\n" + " " * len(mark), "\n"),
        code,
        flags=re.MULTILINE,
    )
    return f"```c\n{code.strip()}\n```"


def describe_header(name: str, text: str) -> list[str]:
    blocks = [f"## {name}"]
    for entry in split_entries(text):
        if entry.names():
            blocks.append("### " + ", ".join(f"`{name}`" for name in entry.names()))
        blocks += comment_as_markdown(entry.comment)
        if entry.code:
            blocks.append(code_as_markdown(entry.code))
    return blocks


def make_page() -> str:
    others = {path.stem for path in HEADERS.glob("*.h")} - {*FIRST, "terrain"}
    index = ["| Header | Holds |", "|---|---|"]
    sections = []
    for stem in FIRST + sorted(others):
        text = (HEADERS / f"{stem}.h").read_text(encoding="utf-8")
        section = describe_header(f"{stem}.h", text)
        summary = re.split(r"(?<=\.) ", " ".join(section[1].split()))[0]
        index.append(f"| [{stem}.h](#{stem}h) | {summary} |")
        sections += section
    return "\n\n".join([INTRODUCTION.strip(), "\n".join(index), *sections]) + "\n"


if __name__ == "__main__":
    PAGE.write_bytes(make_page().encode("utf-8"))
