"""The installed plug-in, as qgis_process runs it."""

import os
import subprocess
import unittest

from installation import MAP, SCRATCH, install

ENDS = ["FROM_POINT=500050,4400050", "TO_POINT=501950,4400050"]


class QgisProcess(unittest.TestCase):
    def qgis_process(self, *arguments):
        command = [os.environ["QGIS_PROCESS"], *arguments]
        ran = subprocess.run(command, capture_output=True, text=True, timeout=120)
        self.assertEqual(ran.returncode, 0, ran.stdout + ran.stderr)
        return ran.stdout

    def printed_by(self, algorithm, file, *inputs):
        output = SCRATCH / file
        inputs = [f"MAP={MAP}", "AS=1", f"OUTPUT={output}", *inputs]
        printed = self.qgis_process("run", f"wayfield:{algorithm}", "--", *inputs)
        self.assertGreater(output.stat().st_size, 0)
        return printed

    def test_each_algorithm(self):
        self.qgis_process("plugins", "enable", "wayfield_processing")
        route = self.printed_by("route", "route.geojson", *ENDS)
        self.assertIn("searching", route)
        self.assertIn("cost 1900", route)
        self.assertIn("reached 200 of 200", self.printed_by("field", "field.tif", ENDS[0]))
        self.assertIn("has 20 cells", self.printed_by("corridor", "c.tif", *ENDS, "SLACK=0"))
        places = SCRATCH / "places.csv"
        places.write_text('WKT,name\n"POINT (500050 4400050)",A\n"POINT (500050 4400450)",B\n')
        places.with_suffix(".prj").write_text(MAP.with_suffix(".prj").read_text())
        self.assertIn("cost 400", self.printed_by("network", "network.gpkg", f"FROM={places}"))


if __name__ == "__main__":
    install()
    unittest.main()
