"""What the libraries and programs compile on Windows avoids all that MSVC is known to refuse.

MSVC does not run here. mingw's compiler stands in for it, with GNU C switched off.
"""

import json
import re
import shlex
import subprocess
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from wine_harness import BUILD, ROOT

# MSVC lets no const variable into a static initialiser, and without `const` neither does GCC.
STRICT = ["-fsyntax-only", "-Wno-error", "-Dconst=", "-Werror=pedantic", "-Werror=vla",
          "-Werror=pointer-arith", "-Wno-overlength-strings"]
# mingw has these, and MSVC's library or compiler lacks them. getopt.h comes from a package.
LACKING = re.compile(
    r"#\s*include\s*<(unistd|strings|dirent|pthread|libgen|complex|sys/(time|param))\.h>"
    r"|\b(max_align_t|ssize_t|strn?casecmp|strtok_r|aligned_alloc|clock_gettime|u?sleep\s*\(|"
    r"nanosleep|f(seek|tell)o|PATH_MAX|S_IS(REG|DIR)|_Complex|__typeof__|__attribute__|"
    r"__builtin_\w+|__asm__|__restrict__)(?!\w)"
    r"|\[\s*(static|restrict)\b"  # In a parameter.
    r"|/\s*0\.0*[fF]?(?![\w.])")  # A constant division by zero.


def lines_for_msvc(text: str) -> list[str]:
    """Without comments, strings, and the branches that are for other compilers and systems."""
    text = re.sub(r'/\*.*?\*/|"(?:\\.|[^"\\\n])*"', " ", text, flags=re.DOTALL)
    kept: list[str] = []
    branches: list[str] = []
    for line in text.splitlines():
        ended = branches.pop() if re.match(r"#\s*(elif|else|endif)", line) else ""
        if not re.match(r"#\s*(if|elif|else)", line):
            kept += [] if "skipped" in branches else [line]
        elif ended == "windows" or "ifndef _WIN32" in line or re.match(
                r"#\s*\w+ (defined\()?__(GNUC|MINGW32|clang|linux|unix|APPLE|EMSCRIPTEN)__", line):
            branches.append("skipped")
        else:
            branches.append("windows" if re.match(r"#\s*ifdef _WIN32", line) else "kept")
    return kept


def lacking_in(path: Path) -> list[str]:
    return [f"{path}: {line.strip()}" for line in lines_for_msvc(path.read_text(encoding="utf-8"))
            if LACKING.search(line)]


def refusals(command: list[str], folder: str) -> list[str]:
    done = subprocess.run([*command, *STRICT], cwd=folder, capture_output=True, text=True)
    # MSVC takes a pointer to a function from a void *, which is how SDL gives them.
    return [line for line in re.findall(r".* error: .*", done.stderr)
            if "object pointer to function pointer" not in line]


def is_ours(path: Path) -> bool:
    return any(path.is_relative_to(ROOT / part) for part in ("terrain", "demo"))


class Dialect(unittest.TestCase):
    maxDiff = None

    def setUp(self) -> None:
        entries = json.loads((BUILD / "compile_commands.json").read_text())
        self.entries = {Path(entry["file"]): entry for entry in entries
                        if entry["file"].endswith(".c") and is_ours(Path(entry["file"]))}
        self.assertIn(ROOT / "demo/viewer/viewer.c", self.entries)

    def test_the_language_is_msvcs(self) -> None:
        with ThreadPoolExecutor(2) as pool:
            found = pool.map(lambda entry: refusals(shlex.split(entry["command"]),
                                                    entry["directory"]), self.entries.values())
        self.assertEqual(sorted({line for lines in found for line in lines}), [])

    def test_nothing_is_used_that_msvc_lacks(self) -> None:
        headers = [path for folder in {path.parent for path in self.entries}
                   for path in folder.glob("*.h")]
        files = [*self.entries, *headers, *(ROOT / "terrain/include").rglob("*.h")]
        self.assertEqual([line for path in files for line in lacking_in(path)], [])

    def test_the_search_finds_each_kind_of_fault(self) -> None:
        faults = [
            "void f(int n) { int a[n]; }", "static const int a = 1; int b = a + 1;",
            "void *f(void *p) { return p + 1; }", "int f(int a) { return a ?: 1; }",
            "struct s { int a; } v = {};", "int *f(void) { static int *p = (int[]){1}; return p; }",
            "#include <stddef.h>\nmax_align_t a;", "#include <unistd.h>",
            "void f(int a[static 3]);", "double a = 0.0 / 0.0;",
            "#ifdef __GNUC__\n#else\nint a __attribute__((unused));\n#endif",
        ]
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "sample.c")
            for source in [*faults, "static const int a = 1; int f(void) { return a; }"]:
                path.write_text(source + "\n")
                found = lacking_in(path) + refusals(
                    ["x86_64-w64-mingw32-gcc-win32", "-std=c11", str(path)], folder)
                self.assertEqual(bool(found), source in faults, source)


if __name__ == "__main__":
    unittest.main()
