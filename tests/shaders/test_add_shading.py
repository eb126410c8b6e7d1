"""terrain_add_shading's step takes GLSL as editors save it, and cites the user's lines."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CMAKE, GLSLANG, FOLDER = sys.argv[1:4]
SCRIPT = Path(__file__).resolve().parents[2] / "terrain/cmake/SpirvSteps.cmake"
TEXT = """\
// Grün; [half open, "quoted" \\n ${CMAKE_COMMAND} @name@
#extension GL_EXT_control_flow_attributes : enable
layout(set = 1, binding = 0) uniform sampler2D grass;
layout(location = 0) out vec4 colour;
void terrain_shade(TerrainSurface surface)
{
    colour = texture(grass, surface.ground.xz);
}"""


def compile_shading(saved: bytes) -> tuple[str, str]:
    """The errors, and the SPIR-V's part of the C file."""
    with tempfile.TemporaryDirectory(suffix=" with a space") as scratch:
        source, output = Path(scratch, "my ground.glsl"), Path(scratch, "ground.c")
        source.write_bytes(saved)
        done = subprocess.run([CMAKE, "-DSTEP=shading", f"-DGLSLANG={GLSLANG}",
                               f"-DFOLDER={FOLDER}", f"-DSOURCE={source}", f"-DOUTPUT={output}",
                               "-P", SCRIPT],
                              capture_output=True, text=True, errors="replace", check=False)
        if done.returncode != 0:
            return " ".join(done.stderr.split()), output.read_text() if output.exists() else ""
        return "", output.read_text().split("static const uint32_t", 1)[1]


class AddShading(unittest.TestCase):
    def test_a_file_from_windows_gives_the_same_code(self) -> None:
        errors, code = compile_shading(TEXT.encode())
        self.assertEqual(errors, "")
        # SPIR-V's magic number: the ground with relief and without, meshes, and three for plants.
        self.assertEqual(code.count("0x07230203"), 6)
        from_windows = TEXT.replace("\n", "\r\n").encode("utf-8-sig")
        self.assertEqual(compile_shading(from_windows), ("", code))

    def test_an_error_cites_the_file_and_line(self) -> None:
        errors, code = compile_shading(TEXT.replace("texture(grass", "texture(moss").encode())
        self.assertIn("my ground.glsl:7: 'moss' : undeclared identifier", errors)
        self.assertEqual(code, "")

    def test_utf_16_is_named(self) -> None:
        self.assertIn("Save it as UTF-8", compile_shading(TEXT.encode("utf-16"))[0])


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
