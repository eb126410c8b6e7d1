"""info, sample and raycast."""

import os
import unittest

from harness import CELL_X, CELL_Z, COLUMNS, MAP, ROWS, ToolTest, ground


class Queries(ToolTest):
    def test_info(self) -> None:
        (info,) = self.records("info", *MAP)
        self.assertEqual(
            [info[key] for key in ("width", "height", "spacing_x", "spacing_z", "voids")],
            [COLUMNS, ROWS, CELL_X, CELL_Z, 1],
        )
        self.assertAlmostEqual(info["min"], ground(0, 580), delta=0.001)
        self.assertAlmostEqual(info["max"], ground(390, 0), delta=0.001)
        self.assertIn("\nwidth: 40\nheight: 30\n", self.output("info", *MAP))

    def test_names_stay_intact_in_json(self) -> None:
        for name in ('-a "b" \\ %s\t\n\u5c71\U0001f5fb.raw', os.fsdecode(b"\xe9\xed\xa0\x80.raw")):
            os.link(self.folder / "slope.raw", self.folder / name)
            (info,) = self.records("info", "./" + name, *MAP[1:])
            self.assertEqual(info["map"], ["./" + os.fsencode(name).decode(errors="replace")])

    def test_generated_maps_follow_their_seed(self) -> None:
        (info,) = self.records("info", "generated:1048577")
        self.assertEqual((info["width"], info["exact"]), (1048577, False))
        first, again, other = (
            float(self.output("sample", f"generated:257,{seed}", given=b"100 200"))
            for seed in (5, 5, 6)
        )
        self.assertEqual(first, again)
        self.assertNotEqual(first, other)

    def test_sample(self) -> None:
        lines = b"0 0\n12.5 33\n390 580\n300 400\n-1 0\n0 581\nnan 0\n0 inf\n"
        answers = self.output("sample", *MAP, given=lines).split()
        for answer, place in zip(answers, [(0, 0), (12.5, 33), (390, 580)]):
            self.assertAlmostEqual(float(answer), ground(*place), delta=0.002)
        self.assertEqual(answers[3:], ["hole"] + 4 * ["outside"])
        scaled = self.output("sample", *MAP, "--set", "surface.height_scale=-2", given=b"0 0")
        self.assertAlmostEqual(float(scaled), -200, delta=0.004)

    def test_raycast(self) -> None:
        lines = b"0 200 80 2 -1 0\n0 200 80 0 1 0\n300 500 400 0 -1 0\n0 200 80 0 0 0\n"
        hit, *others = self.output("raycast", *MAP, given=lines).splitlines()
        x = (200 - ground(0, 80)) / 0.75
        self.assertEqual(len(hit.split()), 3)
        for found, expected in zip(hit.split(), (x, ground(x, 80), 80)):
            self.assertAlmostEqual(float(found), expected, delta=0.01)
        self.assertEqual(others, 3 * ["miss"])

    def test_lines_as_people_save_them(self) -> None:
        expected = self.output("sample", *MAP, given=b"12.5 33\n100 0.125\n")
        for text in (
            "\ufeff12.5 33\r\n100 0.125",
            "12.5\t33\r\r  1e2   .125  \r",
            "# places\n#NOTE\n\nx,z\n12.5,33 # first\n,\n100, 0.125,\n",
            '"X";"Z"\n"12,5";"33"\n100;0,125\n',
            "12,5 33\n100\u00a00,125\n",
        ):
            self.assertEqual(self.output("sample", *MAP, given=text.encode()), expected, text)

    def test_materials_follow_the_rules(self) -> None:
        rules = ("--set", "layer7.material=gravel", "--set", "layer7.altitude=150,1000")
        given = b"10 500\n380 20\n300 400\n-1 0\n"
        lines = self.output("sample", *MAP, "--materials", *rules, given=given).splitlines()
        low, high = ([float(word) for word in line.split()] for line in lines[:2])
        self.assertAlmostEqual(low[0], ground(10, 500), delta=0.01)
        self.assertAlmostEqual(sum(low[1:]), 1, delta=1e-5)
        self.assertEqual((low[7], high[1:]), (0, [0, 0, 0, 0, 0, 0, 1]))
        self.assertEqual(lines[2:], ["hole", "outside"])

    def test_relief_is_centred_on_the_ground(self) -> None:
        given = "".join(f"{50 + 0.37 * i} {70 + 0.23 * i}\n" for i in range(300)).encode()

        def lifts(*options: str) -> list[float]:
            lines = self.output("sample", *MAP, "--relief", *options, given=given).splitlines()
            points = [[float(word) for word in line.split()] for line in lines]
            return [y - ground(x, z) for x, y, z in points]

        rough = lifts("--set", "look.texture_size=64")
        self.assertGreater(max(rough) - min(rough), 0.03)
        self.assertLess(abs(sum(rough) / len(rough)), 0.01)
        self.assertLess(max(map(abs, lifts("--set", "look.style=hillshade"))), 0.003)
        self.refused(2, "not both", "sample", *MAP, "--relief", "--materials")

    def test_bad_lines_are_named(self) -> None:
        for line in (b"1", b"1 2 3", b"1 2m", b"1-2", b"1,,2", b"east north", b"#N/A,2", b"#REF!"):
            self.refused(1, "line 2: Expected 2 numbers", "sample", *MAP, given=b"\r\n" + line)
        self.refused(1, "between thousands", "sample", *MAP, given=b"1,500 20")
        self.refused(1, "UTF-16", "sample", *MAP, given="1 2".encode("utf-16"))
        self.refused(1, "4096 bytes", "sample", *MAP, given=5000 * b"1")

    def test_each_answer_comes_before_the_next_question(self) -> None:
        process = self.start("sample", *MAP)
        assert process.stdin and process.stdout
        for question, answer in ((b"-1 0\n", b"outside\n"), (b"300 400\r", b"hole\n")):
            process.stdin.write(question)
            process.stdin.flush()
            self.assertEqual(process.stdout.readline(), answer)


if __name__ == "__main__":
    unittest.main()
