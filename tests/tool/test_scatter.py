"""terrain-tool scatter."""

import unittest

from harness import CELL_X, CELL_Z, MAP, VOID, ToolTest, ground

FLAT = ("--set", "surface.relief=0")


class Scatter(ToolTest):
    def plants(self, area: str, *settings: str) -> list[list[str]]:
        options = [word for setting in settings for word in ("--set", setting)]
        lines = self.output("scatter", *MAP, *FLAT, "--area", area, *options).splitlines()
        return sorted(line.split() for line in lines)

    def test_each_stands_on_the_ground_and_outside_the_hole(self) -> None:
        plants = self.plants("-50,-50,1e9,1e9", "plant7.density=0.05", "plant8.form=bush")
        self.assertLessEqual({"bush", "bush8", "custom7", "stone"}, {plant[0] for plant in plants})
        for kind, *numbers in plants:
            x, y, z, yaw, scale = map(float, numbers)
            self.assertNotEqual(kind, "grass")
            self.assertNotEqual((round(x / CELL_X), round(z / CELL_Z)), VOID)
            self.assertTrue(0 <= yaw < 360 and scale > 0 and 0 <= x <= 390 and 0 <= z <= 580)
            if x < 280:
                self.assertAlmostEqual(y, ground(x, z), delta=0.01)

    def test_areas_side_by_side_add_up(self) -> None:
        whole = self.plants("0,0,390,580")
        self.assertGreater(len(whole), 100)
        halves = self.plants("0,0,133.3,580") + self.plants("390,580,133.3,0")
        self.assertEqual(sorted(halves), whole)

    def test_the_scene_settings_hold(self) -> None:
        self.assertEqual(self.plants("0,0,390,580", "scene.plants=off"), [])
        self.assertEqual(self.plants("0,0,390,580", "look.style=hillshade"), [])
        heights = [float(plant[2]) for plant in self.plants("0,0,390,580", "scene.sea_level=110")]
        self.assertTrue(110 < min(heights) < 115)

    def test_it_needs_an_area(self) -> None:
        self.refused(2, "--area", "scatter", *MAP)
        self.refused(2, "--area", "scatter", *MAP, "--area", "0,0,5")


if __name__ == "__main__":
    unittest.main()
