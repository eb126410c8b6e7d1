#!/usr/bin/python3
"""Makes jacksboro.tif from Matplotlib's sample data.

Needs python3-gdal and python-matplotlib-data.
"""

from pathlib import Path

import numpy as np
from osgeo import gdal

SOURCE: Path = Path("/usr/share/matplotlib/mpl-data/sample_data/jacksboro_fault_dem.npz")
CREDIT: str = "SRTM data courtesy of the U.S. Geological Survey. Public domain."


def write_geotiff(source: Path, target: Path) -> None:
    """Writes the sample's heights, whose bounds are the outer edges of its cells."""
    sample = np.load(source)
    rows, columns = sample["elevation"].shape
    options: list[str] = ["COMPRESS=DEFLATE", "PREDICTOR=2", f"BLOCKYSIZE={rows}"]
    driver = gdal.GetDriverByName("GTiff")
    tiff = driver.Create(str(target), columns, rows, 1, gdal.GDT_Int16, options)
    west, north = float(sample["xmin"]), float(sample["ymin"])  # Its ymin is the north edge.
    tiff.SetGeoTransform((west, float(sample["dx"]), 0, north, 0, -float(sample["dy"])))
    tiff.SetProjection("EPSG:4326")
    tiff.SetMetadataItem("TIFFTAG_COPYRIGHT", CREDIT)
    tiff.GetRasterBand(1).WriteArray(sample["elevation"])
    tiff.FlushCache()


if __name__ == "__main__":
    gdal.UseExceptions()
    write_geotiff(SOURCE, Path(__file__).with_name("jacksboro.tif"))
