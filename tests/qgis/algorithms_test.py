"""The installed plug-in in QGIS's Python, which has memory layers, selections and cancelling."""

import os
import subprocess
import sys
import unittest
from unittest import mock

from installation import COMMAND, MAP, PLUGINS, SCRATCH, install
from qgis import core, utils

install()

NAME = "wayfield_processing"
APPLICATION = core.QgsApplication([], False, str(PLUGINS.parents[1]))
APPLICATION.initQgis()
sys.path += [str(PLUGINS), f"{APPLICATION.pkgDataPath()}/python/plugins"]
utils.plugin_paths = [str(PLUGINS)]
utils.updateAvailablePlugins()
assert utils.pluginMetadata(NAME, "hasProcessingProvider") == "yes"
assert utils.loadPlugin(NAME) and utils.startProcessingPlugin(NAME)

ENDS = {"FROM_POINT": "500050,4400050", "TO_POINT": "501950,4400050"}
RIVER = "LINESTRING (501050 4399000, 501050 4402000)"


class Log(core.QgsProcessingFeedback):
    def __init__(self):
        super().__init__(False)
        self.warnings, self.activities, self.errors = [], [], []

    def pushWarning(self, text):
        self.warnings.append(text)

    def setProgressText(self, text):
        self.activities.append(text)

    def reportError(self, text, _fatal=False):
        self.errors.append(text)


def memory_layer(kind, rows, crs="EPSG:32613"):
    """Each row is a shape and its name. All have one "fid", as merged layers may."""
    fields = "field=fid:integer&field=title_1:string"
    layer = core.QgsVectorLayer(f"{kind}?crs={crs}&{fields}", kind, "memory")
    for shape, name in rows:
        feature = core.QgsFeature(layer.fields())
        feature.setGeometry(core.QgsGeometry.fromWkt(shape))
        feature.setAttributes([1, name])
        layer.dataProvider().addFeature(feature)
    core.QgsProject.instance().addMapLayer(layer)
    return layer


def column(file, name):
    return [feature[name] for feature in core.QgsVectorLayer(file).getFeatures()]


def value_at(file, x, y):
    layer = core.QgsRasterLayer(file)
    return layer.dataProvider().sample(core.QgsPointXY(x, y), 1)[0]


class Algorithms(unittest.TestCase):
    def setUp(self):
        self.log = Log()
        # A layer that outlives QGIS crashes when it is freed.
        self.addCleanup(core.QgsProject.instance().removeAllMapLayers)

    def attempt(self, name, **parameters):
        context = core.QgsProcessingContext()
        context.setProject(core.QgsProject.instance())
        algorithm = APPLICATION.processingRegistry().createAlgorithmById(f"wayfield:{name}")
        parameters = {"MAP": str(MAP), "AS": 1, "OUTPUT": "TEMPORARY_OUTPUT", **parameters}
        self.assertEqual(algorithm.checkParameterValues(parameters, context), (True, ""))
        return algorithm.run(parameters, context, self.log)[0]

    def results(self, name, **parameters):
        results = self.attempt(name, **parameters)
        self.assertEqual(self.log.errors, [])
        return results

    def error(self, name, **parameters):
        self.assertFalse(self.attempt(name, **parameters))
        return self.log.errors.pop()

    def test_a_route_crosses_a_river_by_its_bridge(self):
        river = memory_layer("LineString", [(RIVER, "")])
        self.assertIn("no route", self.error("route", **ENDS, BARRIERS=river))
        bridge = memory_layer("LineString", [("LINESTRING (500950 4400550, 501150 4400550)", "a")])
        results = self.results(
            "route",
            **ENDS,
            BARRIERS=river,
            ROADS=bridge,
            ROADS_FIELD="title_1",
            ROADS_COST="a=1,*=9",
            MOVES=1,
            PROFILE=str(SCRATCH / "profile.csv"),
        )
        self.assertEqual(column(results["OUTPUT"], "cost"), [2900])
        self.assertIn("\n2900,", (SCRATCH / "profile.csv").read_text())
        self.assertIn("searching", self.log.activities)

    def test_a_route_snaps_both_its_ends(self):
        banks = [(f"LINESTRING ({x} 4399000, {x} 4402000)", "") for x in (500050, 501950)]
        results = self.results(
            "route", **ENDS, BARRIERS=memory_layer("LineString", banks), SNAP=100
        )
        self.assertEqual(column(results["OUTPUT"], "cost"), [1700])

    def test_a_field_takes_only_the_selected_places(self):
        shapes = [
            (f"POINT ({x} 4400050)", name) for x, name in [(500050, "west"), (501950, "east")]
        ]
        clinics = memory_layer("Point", [*shapes, ("POINT (501050 4400050)", "closed")])
        clinics.selectByExpression("title_1 != 'closed'")
        results = self.results(
            "field",
            TO=core.QgsProcessingFeatureSourceDefinition(clinics.id(), True),
            TO_NAME="title_1",
            SPEED=3.6,
            WINDOW="500000,502000,4400000,4400500",
            LEVELS="5min,10min",
            CONTOURS="TEMPORARY_OUTPUT",
            CATCHMENTS="TEMPORARY_OUTPUT",
        )
        self.assertAlmostEqual(value_at(results["OUTPUT"], 501050, 4400050), 900, 3)
        self.assertEqual(core.QgsRasterLayer(results["OUTPUT"]).height(), 5)
        self.assertEqual(column(results["CONTOURS"], "level"), [600, 300])
        # QGIS keeps a selection as a set, whose order differs from run to run.
        self.assertCountEqual(column(results["CATCHMENTS"], "name"), ["west", "east"])

    def test_a_corridor_takes_a_point_in_another_system(self):
        ends = {**ENDS, "FROM_POINT": "-104.9994,39.7504 [EPSG:4326]"}
        unset = {"SNAP": None, "ROADS": core.NULL, "WINDOW": None, "ROUTE": None}  # As dialogs do.
        costs = {"LEGEND": "1=3", "COVER": str(MAP), "COVER_LEGEND": "1=2", "COSTS": [str(MAP)]}
        results = self.results(
            "corridor", **ends, **unset, **costs, SLACK="0", OUTLINE="TEMPORARY_OUTPUT"
        )
        self.assertEqual(value_at(results["OUTPUT"], 501050, 4400050), 3 * 2 * 1900)
        self.assertEqual(column(results["OUTLINE"], "area_m2"), [20 * 100 * 100])

    def test_a_network_warns_of_a_place_that_is_cut_off(self):
        square = "POLYGON (({0} 4400000, {1} 4400000, {1} 4400200, {0} 4400200, {0} 4400000))"
        lefts = {"oak": 500000, "ash": 500600, "elm": 501500}
        woods = [(square.format(left, left + 200), name) for name, left in lefts.items()]
        results = self.results(
            "network",
            FROM=memory_layer("Polygon", woods),
            FROM_NAME="title_1",
            MORE_BARRIERS=memory_layer("LineString", [(RIVER, "")]),
            CORRIDORS="TEMPORARY_OUTPUT",
        )
        self.assertEqual(column(results["OUTPUT"], "cost"), [500])
        self.assertEqual(value_at(results["CORRIDORS"], 500350, 4400050), 0)
        self.assertRegex("".join(self.log.warnings), "elm.* cut off")

    def test_errors_say_what_is_wrong(self):
        self.assertIn("--radius", self.error("route", **ENDS, FLAGS="--radius '$(true) 2'"))
        self.assertIn("Other flags", self.error("route", **ENDS, FLAGS="'"))
        moved = core.QgsProject.instance().addMapLayer(core.QgsRasterLayer(str(MAP), "moved"))
        moved.setCrs(core.QgsCoordinateReferenceSystem("EPSG:32612"))
        self.assertIn("'moved' has a coordinate system", self.error("route", **ENDS, MAP=moved))

    def test_a_setting_names_a_command_that_is_not_on_the_path(self):
        key = "Processing/Configuration/WAYFIELD_COMMAND"
        self.addCleanup(core.QgsSettings().remove, key)
        with mock.patch.dict(os.environ, PATH=str(SCRATCH)):
            self.assertIn("not on the path", self.error("route", **ENDS))
            core.QgsSettings().setValue(key, str(COMMAND))
            self.assertIn("cost 1900", self.results("route", **ENDS)["SUMMARY"])

    def test_progress_shows_and_cancelling_leaves_the_old_file(self):
        folder = SCRATCH / "cancelled"
        folder.mkdir()
        (folder / "cost.tif").write_text("old")
        shares, children = [], []

        def start(*arguments, real=subprocess.Popen, **keywords):
            children.append(real(*arguments, **keywords))
            return children[-1]

        self.log.progressChanged.connect(shares.append)
        self.log.progressChanged.connect(lambda share: share > 0 and self.log.cancel())
        with mock.patch("subprocess.Popen", start):
            results = self.results(
                "field",
                FROM_POINT=ENDS["FROM_POINT"],
                RESOLUTION=1,
                FLAGS="--moves 32 --turn-cost 1 --threads 1",
                OUTPUT=str(folder / "cost.tif"),
            )
        self.assertEqual(results, {})
        self.assertTrue(0 < shares[-1] < 100, shares)
        self.assertEqual([child.returncode for child in children], [-15])
        self.assertEqual([file.read_text() for file in folder.iterdir()], ["old"])


if __name__ == "__main__":
    passed = unittest.main(exit=False).result.wasSuccessful()
    assert utils.unloadPlugin(NAME)
    APPLICATION.exitQgis()
    sys.exit(0 if passed else 1)
