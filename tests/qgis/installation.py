"""Installs the plug-in's zip into a temporary profile, and makes a small map to try it on."""

import atexit
import os
import shutil
import tempfile
import zipfile
from pathlib import Path

COMMAND = Path(os.environ["COMMAND"])
SCRATCH = Path(tempfile.mkdtemp(prefix="wayfield qgis "))
PLUGINS = SCRATCH / "profiles/default/python/plugins"
# A shell would make something else of this name.
MAP = SCRATCH / "it's $HOME; a hill.asc"
UTM_13 = (
    'PROJCS["WGS_1984_UTM_Zone_13N",GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",'
    'SPHEROID["WGS_1984",6378137,298.257223563]],PRIMEM["Greenwich",0],'
    'UNIT["Degree",0.0174532925199433]],PROJECTION["Transverse_Mercator"],'
    'PARAMETER["False_Easting",500000],PARAMETER["False_Northing",0],'
    'PARAMETER["Central_Meridian",-105],PARAMETER["Scale_Factor",0.9996],'
    'PARAMETER["Latitude_Of_Origin",0],UNIT["Meter",1]]'
)


def install():
    """The map is 20 x 10 cells of 100 m, which all hold 1. Its corner is at 500000,4400000."""
    atexit.register(shutil.rmtree, SCRATCH, ignore_errors=True)
    with zipfile.ZipFile(os.environ["ZIP"]) as archive:
        archive.extractall(PLUGINS)
    heading = "ncols 20\nnrows 10\nxllcorner 500000\nyllcorner 4400000\ncellsize 100\n"
    MAP.write_text(heading + ("1 " * 20 + "\n") * 10)
    MAP.with_suffix(".prj").write_text(UTM_13)
    for name in ["HOME", "TMPDIR", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR", "QGIS_CUSTOM_CONFIG_PATH"]:
        os.environ[name] = str(SCRATCH)
    os.environ.update(
        QT_QPA_PLATFORM="offscreen",
        PROJ_NETWORK="OFF",
        PATH=f"{COMMAND.parent}{os.pathsep}{os.environ['PATH']}",
    )
