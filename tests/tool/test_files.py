"""bake and export."""

import math
import shutil
import signal
import struct
import subprocess
import unittest

from harness import MAP, ToolTest, ground, samples

PLACES = b"0 0\n12.5 33\n300 400\n390 580\n"


class Files(ToolTest):
    def heights(self, *arguments: str) -> list[str]:
        return self.output("sample", *arguments, given=PLACES).split()

    def test_a_baked_map_answers_as_its_source(self) -> None:
        self.assertEqual(self.output("bake", *MAP, "-o", "a %d.terrain"), "")
        self.assertEqual(self.files(), {"a %d.terrain"})
        self.assertEqual(self.heights("a %d.terrain", *MAP[1:]), self.heights(*MAP))

    def test_bake_a_generated_map(self) -> None:
        self.output("bake", "generated:257,3", "-o", "a.terrain")
        for baked, made in zip(self.heights("a.terrain"), self.heights("generated:257,3")):
            self.assertAlmostEqual(float(baked), float(made), delta=0.005)

    def test_bake_a_baked_map_anew(self) -> None:
        self.output("bake", *MAP, "-o", "a.terrain")
        self.output("bake", "a.terrain", "-o", "same.terrain")
        self.assertEqual(self.heights("same.terrain"), self.heights("a.terrain"))
        self.output("bake", "a.terrain", "-o", "filled.terrain", "--set", "import.voids=fill")
        self.assertAlmostEqual(float(self.heights("filled.terrain")[2]), ground(300, 400), delta=3)

    @unittest.skipUnless(shutil.which("gdal_translate"), "needs GDAL")
    def test_gdal_reads_the_export(self) -> None:
        self.output("export", *MAP, "-o", "out.tif")
        command = "gdal_translate -q -of ENVI -ot Float32 out.tif out.bin"
        subprocess.run(command.split(), cwd=self.folder, check=True)
        expected = samples()
        found = struct.unpack(f"{len(expected)}f", (self.folder / "out.bin").read_bytes())
        for height, source in zip(found, expected):
            if not math.isnan(source):
                self.assertAlmostEqual(height, source, delta=0.001)
        self.assertEqual(self.heights("out.tif", "--set", "surface.smoothing=linear")[2], "hole")

    def test_the_source_is_never_overwritten(self) -> None:
        source = (self.folder / "slope.raw").read_bytes()
        for command in ("bake", "export"):
            self.refused(1, "Will not replace", command, *MAP, "-o", "./slope.raw")
        self.assertEqual((self.folder / "slope.raw").read_bytes(), source)

    def test_a_forgotten_output_name_costs_no_tile(self) -> None:
        """The shell turns `-o tiles/*.tif` into an output and the other tiles."""
        for name in ("a.tif", "b.tif"):
            self.output("export", *MAP, "-o", name)
        tile = (self.folder / "a.tif").read_bytes()
        self.refused(1, "Will not replace a.tif", "bake", "-o", "a.tif", "b.tif")
        self.assertEqual((self.folder / "a.tif").read_bytes(), tile)

    def test_a_baked_map_is_not_baked_over_itself(self) -> None:
        self.output("bake", *MAP, "-o", "a.terrain")
        self.refused(1, "Will not replace", "bake", "a.terrain", "-o", "./a.terrain")

    def test_a_full_disk_leaves_the_old_file(self) -> None:
        for command in ("bake", "export"):
            self.refused(1, "absent/out", command, *MAP, "-o", "absent/out")
            self.output(command, *MAP, "-o", "out")
            old = (self.folder / "out").read_bytes()
            self.refused(1, "out", command, "generated:257", "-o", "out", before="ulimit -f 8")
            self.assertEqual((self.folder / "out").read_bytes(), old)
            self.assertEqual(self.files(), {"out"})
            (self.folder / "out").unlink()

    def test_progress_shows_and_ctrl_c_cancels(self) -> None:
        (self.folder / "a.terrain").write_text("old")
        process = self.start("bake", "generated:65537", "-o", "a.terrain")
        assert process.stderr
        self.assertRegex(process.stderr.readline(), rb"^Baking \[[#-]+\] +\d+%, \d+:\d\d left")
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(), 130)
        self.assertEqual((self.folder / "a.terrain").read_text(), "old")
        self.assertEqual(self.files(), {"a.terrain"})

    def test_a_damaged_tile_gives_no_height(self) -> None:
        self.output("bake", "generated:513", "-o", "a.terrain")
        (info,) = self.records("info", "a.terrain")
        content = bytearray((self.folder / "a.terrain").read_bytes())
        content[len(content) // 3] ^= 0xFF
        (self.folder / "a.terrain").write_bytes(content)
        steps = [step * info["spacing_x"] for step in range(16, 512, 32)]
        places = "".join(f"{x} {z}\n" for x in steps for z in steps).encode()
        self.assertIn("cannot be read", self.run_tool(1, "sample", "a.terrain", given=places)[1])


if __name__ == "__main__":
    unittest.main()
