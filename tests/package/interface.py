"""The names that the headers declare and the libraries export."""

import os

from harness import CC, HERE, SOURCE, run

INCLUDE = SOURCE / "terrain/include"
HEADERS = sorted(INCLUDE.glob("terrain/*.h"))
RECORDED = HERE / "recorded"
# The linker exports these from any library that links another which does.
LINKERS_OWN = {"__bss_start", "_edata", "_end"}
EVERY_HEADER = "".join(f"#include <terrain/{header.name}>\n" for header in HEADERS)


def preprocess(text: str, *options: str) -> str:
    return run(CC, "-E", "-P", *options, "-I", INCLUDE, "-x", "c", "-", given=text)


def exported(library: str) -> str:
    listing = run("nm", "--dynamic", "--defined-only", os.environ[library])
    names = {line.split()[-1] for line in listing.splitlines()} - LINKERS_OWN
    return "".join(name + "\n" for name in sorted(names))
