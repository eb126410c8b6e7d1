"""The names that the headers declare and the libraries export."""

import os

from harness import CC, COMPONENTS, HERE, LIBRARIES, SOURCE, run

INCLUDE = SOURCE / "terrain/include"
HEADERS = [header for header in sorted(INCLUDE.glob("terrain/*.h"))
           if header.stem in COMPONENTS or header.stem not in ("import", "http", "vulkan")]
RECORDED = HERE / "recorded"
# The linker exports these from any library that links another which does.
LINKERS_OWN = {"__bss_start", "_edata", "_end"}
EVERY_HEADER = "".join(f"#include <terrain/{header.name}>\n" for header in HEADERS)


def preprocess(text: str, *options: str) -> str:
    return run(CC, "-E", "-P", *options, "-I", INCLUDE, "-x", "c", "-", given=text)


def exported(*libraries: str) -> list[str]:
    """By the shared form of those libraries, or of all."""
    names = []
    for library in libraries or LIBRARIES:
        listing = run("nm", "--dynamic", "--defined-only", os.environ[f"SHARED_{library}"])
        names += sorted({line.split()[-1] for line in listing.splitlines()} - LINKERS_OWN)
    return names
