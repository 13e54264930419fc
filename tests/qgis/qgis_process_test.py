"""The installed plug-in, as qgis_process runs it."""

import os
import subprocess
import unittest

from installation import MAP, SCRATCH, install, skip


def qgis_process(*arguments):
    return subprocess.run(
        [os.environ["QGIS_PROCESS"], *arguments], capture_output=True, text=True, timeout=120
    )


class QgisProcess(unittest.TestCase):
    def test_a_route(self):
        enabled = qgis_process("plugins", "enable", "wayfield_processing")
        self.assertEqual(enabled.returncode, 0, enabled.stderr)
        ends = ["FROM_POINT=500050,4400050", "TO_POINT=501950,4400050"]
        output = SCRATCH / "route.geojson"
        ran = qgis_process(
            "run", "wayfield:route", "--", f"MAP={MAP}", "AS=1", *ends, f"OUTPUT={output}"
        )
        self.assertEqual(ran.returncode, 0, ran.stderr)
        self.assertIn("searching", ran.stdout)
        self.assertIn("cost 1900", ran.stdout)
        self.assertIn("LineString", output.read_text())


if __name__ == "__main__":
    install()
    if (listed := qgis_process("plugins")).returncode != 0:
        skip(f"qgis_process cannot list its plug-ins here: {listed.stderr.strip()}")
    unittest.main()
