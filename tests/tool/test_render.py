"""render: its cameras, names and files. tests/render judges what is drawn."""

import struct
import unittest
import zlib

from harness import MAP, ToolTest, ground

RENDER = ("render", *MAP, "--size", "96x64", "--set", "look.texture_size=64")
AWAY = ("--eye", "-50,300,-50", "--at", "-500,400,-500")
Point = tuple[float, ...]


class Render(ToolTest):
    def mesh(self, name: str) -> list[list[Point]]:
        header, body = (self.folder / name).read_bytes().split(b"end_header\n", 1)
        lines = header.decode().splitlines()
        vertex_count, face_count = int(lines[2].split()[2]), int(lines[6].split()[2])
        self.assertEqual(
            lines,
            ["ply", "format binary_little_endian 1.0", f"element vertex {vertex_count}"]
            + [f"property float {axis}" for axis in "xyz"]
            + [f"element face {face_count}", "property list uchar int vertex_indices"],
        )
        vertices = list(struct.iter_unpack("<3f", body[: 12 * vertex_count]))
        faces = list(struct.iter_unpack("<B3i", body[12 * vertex_count :]))
        self.assertEqual([face[0] for face in faces], face_count * [3])
        return [[vertices[index] for index in face[1:]] for face in faces]

    def assert_whole_map(self, name: str) -> None:
        area = 0.0
        for a, b, c in self.mesh(name):
            area += abs((b[0] - a[0]) * (c[2] - a[2]) - (c[0] - a[0]) * (b[2] - a[2])) / 2
            self.assertAlmostEqual(a[1], ground(a[0], a[2]), delta=3)
        self.assertAlmostEqual(area, 390 * 580, delta=1)

    def test_a_bare_picture_has_no_sky(self) -> None:
        def brightest(*options: str) -> int:
            """Of a picture of one pixel, which no PNG filter changes."""
            self.output(*RENDER, *AWAY, "--size", "1x1", "-o", "a.png", *options)
            data = (self.folder / "a.png").read_bytes().split(b"IDAT", 1)[1]
            return max(zlib.decompressobj().decompress(data)[1:4])

        self.assertEqual(brightest("--bare"), 0)
        self.assertGreater(brightest(), 50)

    def test_with_no_camera_it_frames_the_map(self) -> None:
        (frame,) = self.records(*RENDER, "-o", "a.png", "--mesh", "a.ply")
        self.assertEqual((frame["backend"], frame["settled"]), ("tessellation", True))
        for key in ("triangles", "patches", "update_ms", "scene_gpu_ms"):
            self.assertGreater(frame[key], 0, key)
        self.assertLessEqual(frame["gpu_ms"], frame["scene_gpu_ms"])
        picture = (self.folder / "a.png").read_bytes()
        self.assertEqual((picture[1:4], struct.unpack(">2i", picture[16:24])), (b"PNG", (96, 64)))
        self.assert_whole_map("a.ply")

    def test_no_cull_draws_what_is_behind_the_eye(self) -> None:
        vertex = (*RENDER, *AWAY, "--set", "tessellation.backend=vertex", "--mesh", "a.ply")
        (frame,) = self.records(*vertex)
        self.assertEqual((frame["backend"], frame["triangles"]), ("vertex", 0))
        self.assertEqual(self.mesh("a.ply"), [])
        self.output(*vertex, "--no-cull")
        self.assert_whole_map("a.ply")

    def test_a_path_numbers_its_frames(self) -> None:
        path = "\ufeff# two views\r\n0 400 0  200 100 300\r\n\r\n200 900 300 200 0 300"
        (self.folder / "path").write_bytes(path.encode())
        frames = self.records(
            *RENDER, "--path", "path", "--no-wait", "-o", "%s%n%d-%d.png", "--mesh", "last.ply"
        )
        self.assertEqual([frame["frame"] for frame in frames], [0, 1])
        names = ["%s%n0-0.png", "%s%n1-1.png"]
        self.assertEqual([frame["image"] for frame in frames], names)
        self.assertEqual(self.files(), {"path", "last.ply", *names})
        self.assertNotEqual(*((self.folder / name).read_bytes() for name in names))

    def test_bad_options(self) -> None:
        self.refused(2, "both --eye and --at", *RENDER, "--eye", "1,2,3")
        self.refused(2, "either --path", *RENDER, *AWAY, "--path", "path")
        for point in ("1,2", "1,2,3,4", "1,nan,3", "1,2,3m"):
            self.refused(2, "X,Y,Z", *RENDER, "--eye", point, "--at", "0,0,0")
        self.refused(2, "must differ", *RENDER, "--eye", "1,2,3", "--at", "1,2,3")
        for size in ("0x10", "64", "64x-1", "1.5x2", "99999x1"):
            self.refused(2, "--size", *RENDER, "--size", size)
        for angle in ("0", "180", "wide"):
            self.refused(2, "--fov", *RENDER, "--fov", angle)

    def test_bad_paths(self) -> None:
        self.refused(1, "Cannot open path", *RENDER, "--path", "path")
        for text, words in (
            ("# nothing\n", "holds no camera"),
            ("0 9 0 1 1 1\n0 9 0 1 1\n", "path, line 2: Expected 6 numbers"),
            ("0 inf 0 1 1 1\n", "path, line 1: The eye"),
        ):
            (self.folder / "path").write_text(text)
            self.refused(1, words, *RENDER, "--path", "path", "-o", "%d.png")
        self.assertEqual(self.files(), {"path"})

    def test_failed_writes_are_reported(self) -> None:
        (self.folder / "full").symlink_to("/dev/full")
        for option in ("-o", "--mesh"):
            self.refused(1, "No space left", *RENDER, option, "full")

    def test_no_input_or_other_kind_of_file_is_replaced(self) -> None:
        self.output(*RENDER, "-o", "a.png", "--mesh", "a.ply")
        heights = ("render", "a.png", "--set", "import.band=1", "--size", "8x8")
        (self.folder / "link.png").symlink_to("a.png")
        before = {path: path.read_bytes() for path in self.folder.iterdir()}
        for arguments in (
            (*heights, "-o", "link.png"),
            (*RENDER, "--set", "import.imagery=a.png", "-o", "a.png"),
            (*RENDER, "--set", "layer1.colour=link.png", "-o", "a.png"),
            (*RENDER, "-o", "slope.ini"),
            (*RENDER, "-o", "a.ply"),
            (*RENDER, "--mesh", "a.png"),
            (*RENDER, "--mesh", "slope.raw"),
        ):
            self.refused(1, "Will not replace", *arguments, "--set", "look.style=plain")
        self.assertEqual({path: path.read_bytes() for path in self.folder.iterdir()}, before)

    def test_a_full_disk_leaves_the_old_picture_and_mesh(self) -> None:
        plain = ("render", "generated:33", "--size", "96x64", "--set", "look.style=plain")
        for option, name in (("-o", "a.png"), ("--mesh", "a.ply")):
            self.output(*plain, option, name)
            old = (self.folder / name).read_bytes()
            self.refused(1, name, *plain, option, name, before="ulimit -f 0")
            self.assertEqual((self.folder / name).read_bytes(), old)
        self.assertEqual(self.files(), {"a.png", "a.ply"})

    def test_only_render_needs_a_driver(self) -> None:
        no_driver = "export __EGL_VENDOR_LIBRARY_FILENAMES=none.json"
        self.run_tool(0, "info", *MAP, before=no_driver)
        self.refused(1, "EGL", *RENDER, before=no_driver)


class Models(ToolTest):
    def test_a_kind_is_drawn_from_its_file(self) -> None:
        spike = "v -1 0 0\nv 1 0 0\nv 0 9 0\nf 1 2 3\n"
        (self.folder / "spike.obj").write_text(spike)
        (self.folder / "cut.obj").write_text(spike.replace("2 3", "2 7"))
        view = ("render", *MAP, "--size", "160x90", "--bare", "--set", "look.texture_size=16",
                "--eye", "100,140,0", "--at", "100,115,100",
                *(word for kind in range(1, 6) for word in ("--set", f"plant{kind}.form=off")))
        self.refused(1, "plant6.model: cut.obj is damaged", *view, "--set", "plant6.model=cut.obj",
                     "--json")
        frame, = self.records(*view, "--set", "plant6.model=spike.obj")
        self.assertGreater(frame["instances"], 0)


if __name__ == "__main__":
    unittest.main()
