"""The names that the headers declare and the libraries export."""

import os

from harness import CC, HERE, SOURCE, run

INCLUDE = SOURCE / "terrain/include"
HEADERS = sorted(INCLUDE.glob("terrain/*.h"))
RECORDED = HERE / "recorded"
EVERY_HEADER = "".join(f"#include <terrain/{header.name}>\n" for header in HEADERS)


def preprocess(text: str, *options: str) -> str:
    return run(CC, "-E", "-P", *options, "-I", INCLUDE, "-x", "c", "-", given=text)


def exported(library: str) -> str:
    listing = run("nm", "--dynamic", "--defined-only", os.environ[library])
    return "".join(sorted(line.split()[-1] + "\n" for line in listing.splitlines()))
