"""run_glad.py GLAD JINJA MARKUPSAFE ARGUMENT...: runs glad from three unpacked sources."""

import runpy
import sys

glad, jinja, markupsafe, *arguments = sys.argv[1:]
sys.path[:0] = [glad, f"{jinja}/src", f"{markupsafe}/src"]
sys.argv = ["glad", *arguments]
runpy.run_module("glad", run_name="__main__")
