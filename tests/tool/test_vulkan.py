"""render --api vulkan gives what OpenGL's --bare does. tests/vulkan judges the back end itself."""

import shutil
import struct
import subprocess
import unittest
import zlib

from harness import MAP, TOOL, ToolTest

WIDTH, HEIGHT = 96, 64
RENDER = ("render", *MAP, "--size", f"{WIDTH}x{HEIGHT}", "--set", "look.style=height_tint")
VULKAN = (*RENDER, "--api", "vulkan")


class Vulkan(ToolTest):
    def picture(self, name: str) -> bytes:
        """With its rows still filtered, which keeps equal areas equal."""
        data = (self.folder / name).read_bytes()
        self.assertEqual(struct.unpack(">2i", data[16:24]), (WIDTH, HEIGHT))
        return zlib.decompressobj().decompress(data.split(b"IDAT", 1)[1])

    def test_a_path_has_the_same_pictures_meshes_and_statistics(self) -> None:
        (self.folder / "path").write_text("0 400 0 200 100 300\n9 400 0 -200 100 300\n")
        flight = ("--path", "path", "--no-cull")
        usual = self.records(*RENDER, *flight, "--bare", "-o", "gl%d.png", "--mesh", "gl%d.ply")
        frames = self.records(*VULKAN, *flight, "-o", "vk%d.png", "--mesh", "vk%d.ply")
        apis = [frame["api"] for frame in usual + frames]
        self.assertEqual(apis, ["opengl", "opengl", "vulkan", "vulkan"])
        for number, (expected, frame) in enumerate(zip(usual, frames)):
            self.assertEqual(frame.keys(), expected.keys())
            for key in ("backend", "triangles", "patches", "settled"):
                self.assertEqual(frame[key], expected[key], key)
            self.assertGreater(frame["gpu_ms"], 0)
            self.assertLessEqual(frame["gpu_ms"], frame["scene_gpu_ms"])
            sizes = {(self.folder / f"{api}{number}.ply").stat().st_size for api in ("gl", "vk")}
            self.assertEqual(len(sizes), 1)
            a, b = self.picture(f"gl{number}.png"), self.picture(f"vk{number}.png")
            self.assertGreater(len(set(a)), 5)
            self.assertLess(sum(x != y for x, y in zip(a, b)), len(a) / 20)

    def test_without_a_driver_it_says_so_and_opengl_still_draws(self) -> None:
        no_driver = "export VK_DRIVER_FILES=none.json VK_ICD_FILENAMES=none.json"
        self.refused(1, "No device offers Vulkan", *VULKAN, "-o", "a.png", before=no_driver)
        self.assertEqual(self.files(), set())
        self.run_tool(0, *RENDER, "--api", "opengl", "--bare", before=no_driver)

    def test_it_needs_no_opengl(self) -> None:
        self.run_tool(0, *VULKAN, before="export __EGL_VENDOR_LIBRARY_FILENAMES=none.json")

    @unittest.skipUnless(shutil.which("ldd"), "needs ldd")
    def test_the_tool_starts_without_the_loader(self) -> None:
        libraries = subprocess.check_output(["ldd", TOOL], text=True)
        self.assertIn("libc.so", libraries)
        self.assertNotIn("libvulkan", libraries)

    def test_another_api_is_refused(self) -> None:
        self.refused(2, "opengl or vulkan", *RENDER, "--api", "metal")


if __name__ == "__main__":
    unittest.main()
