"""Takes the pictures of docs/viewer.md. Usage: take_pictures.py build/bin/terrain-demo

It needs Xvfb, xdotool and ImageMagick.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from desktop import Desktop

ROOT = Path(__file__).resolve().parents[2]


def take(desktop, name):
    for _ in range(6):
        desktop.press("p", "Printed ")
    time.sleep(8)  # For the notice to go.
    subprocess.run(["convert", f"xwd:{desktop.folder}/Xvfb_screen0", "-quality", "85",
                    f"{ROOT}/docs/images/viewer-{name}.jpg"], check=True)


with tempfile.TemporaryDirectory() as scratch:
    screen = Desktop(Path(scratch), "800x450")
    try:
        screen.start([os.path.abspath(sys.argv[1]), f"{ROOT}/data/jacksboro.tif",
                      "--size", "800x450", "--set", "scene.plants=off"])
        take(screen, "settings")
        screen.click("Map")
        screen.click("Measure")
        screen.click_at(80, 330)
        screen.click_at(430, 260)
        take(screen, "map")
        screen.click("Edit")
        screen.click("Road")
        screen.click("Width", 0.6)
        for point in (90, 390), (200, 310), (340, 330), (440, 270):
            screen.click_at(*point)
        take(screen, "edit")
    finally:
        screen.close()
