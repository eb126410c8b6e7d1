#!/usr/bin/env python3
"""Times the look while the camera moves, beside the last release's terrain-tool in one run.

The close views are walked and flown, and the standard views are flown. Each tool draws the same
path with `render --path --json`, and the two take turns, so that a drifting clock slows both.
"""

import argparse
import json
import math
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

FRAMES_A_SECOND = 60
WALKING, SKIMMING, FLYING = 1.5, 30.0, 300.0  # Metres a second.
# These frames compile shaders, and fill every cache and cascade from nothing.
WARM_UP_FRAMES = 4
# What stands on the ground is left out. Release 1.0.0 has boulders in place of plants.
RELEASE_BARE, BARE = ["scene.boulders=off"], ["scene.plants=off"]
NATURAL = ["look.style=natural"]
PLAIN = ["look.style=plain", "surface.smoothing=linear"]

Camera = list[float]  # The eye's x, y and z, then the target's.


@dataclass
class Cost:
    ground_ms: float  # The mean GPU time of the library's passes, with shadows and caches.
    cpu_ms: float  # The median for update and submission.
    worst_frame: float  # Of the whole scene, over its median.


def run(command: list[str], given: str = "") -> list[str]:
    done = subprocess.run(command, input=given, text=True, capture_output=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{' '.join(command)} failed:\n{done.stderr}")
    return done.stdout.splitlines()


def read_views(path: Path) -> list[Camera]:
    lines = (line.partition("#")[0].split() for line in path.read_text("utf-8-sig").splitlines())
    return [[float(word) for word in words] for words in lines if words]


def travel(options: argparse.Namespace, view: Camera, speed: float, low: bool) -> list[Camera]:
    """Moves on towards the target. A low camera keeps its height above the ground."""
    east, south = view[3] - view[0], view[5] - view[2]
    step = speed / FRAMES_A_SECOND / math.hypot(east, south)
    count = WARM_UP_FRAMES + options.frames
    moves = [[i * step * east, 0.0, i * step * south] for i in range(count)]
    if low:
        places = "".join(f"{view[0] + x:.4f} {view[2] + z:.4f}\n" for x, _, z in moves)
        heights = [float(line) for line in run([options.tool, "sample", options.map], places)]
        for move, height in zip(moves, heights):
            move[1] = height - heights[0]
    return [[view[i] + move[i % 3] for i in range(6)] for move in moves]


def measure(options: argparse.Namespace, tool: str, path: Path, settings: list[str]) -> Cost:
    command = [tool, "render", options.map, "--path", str(path), "--size", options.size, "--json"]
    command += [word for setting in settings for word in ("--set", setting)]
    frames = [json.loads(line) for line in run(command)][WARM_UP_FRAMES:]
    scene = [frame["scene_gpu_ms"] for frame in frames]
    return Cost(
        statistics.mean(frame["gpu_ms"] for frame in frames),
        statistics.median(frame["update_ms"] + frame["draw_ms"] for frame in frames),
        max(scene) / statistics.median(scene),
    )


def compare(
    options: argparse.Namespace, name: str, paths: list[list[Camera]], settings: list[str]
) -> None:
    """Prints a row: times are means over the views, and worst frames are given for each."""
    old: list[Cost] = []
    new: list[Cost] = []
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "path.txt"
        for path in paths:
            file.write_text("".join(" ".join(f"{n:.4f}" for n in each) + "\n" for each in path))
            old.append(measure(options, options.release, file, RELEASE_BARE + settings))
            new.append(measure(options, options.tool, file, BARE + settings + options.set))
    cells = [name]
    for field in ("ground_ms", "cpu_ms"):
        was, now = (statistics.mean(getattr(cost, field) for cost in each) for each in (old, new))
        cells += [f"{was:.2f}", f"{now:.2f}", f"{now / was:.2f}"]
    cells += [", ".join(f"{cost.worst_frame:.2f}" for cost in each) for each in (old, new)]
    cells.append(", ".join(f"{b.ground_ms / a.ground_ms:.2f}" for a, b in zip(old, new)))
    print(f"| {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("map", help="a .terrain file that both tools can read")
    parser.add_argument("--release", required=True, help="the last release's terrain-tool")
    parser.add_argument("--tool", default=str(Path(__file__).parents[2] / "build/bin/terrain-tool"))
    parser.add_argument("--views", type=Path, required=True, help="the standard views")
    parser.add_argument("--close-views", type=Path, required=True, help="from standing height")
    parser.add_argument("--frames", type=int, default=128, help="timed on each path (128)")
    parser.add_argument("--size", default="1920x1080")
    parser.add_argument("--set", action="append", default=[], help="a setting for --tool alone")
    options = parser.parse_args()
    close = read_views(options.close_views)
    flown = [travel(options, view, FLYING, False) for view in read_views(options.views)]

    print("| Path | GPU ms, release | now | ratio | CPU ms, release | now | ratio ", end="")
    print("| Worst frame over median, release | now | GPU ratio of each view |")
    print(10 * "|---" + "|")
    for name, speed in (("1.5 m/s", WALKING), ("30 m/s", SKIMMING), ("300 m/s", FLYING)):
        paths = [travel(options, view, speed, True) for view in close]
        compare(options, f"Close views, {name}", paths, NATURAL)
    compare(options, "Standard views, 300 m/s", flown, NATURAL)
    compare(options, "The same, plain", flown, PLAIN)


if __name__ == "__main__":
    main()
