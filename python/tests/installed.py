"""Uses an installed package, in an environment that has nothing else but NumPy."""

import importlib.metadata
import sys
from pathlib import Path

import wayfield

package = Path(wayfield.__file__).parent
assert package.is_relative_to(sys.prefix), package
assert (package / "py.typed").exists() and (package / "_core.pyi").exists()
assert wayfield.__version__ == importlib.metadata.version("wayfield")

route = wayfield.route(wayfield.parse("S#E\n...\n"))
assert route.cost == 4, route
assert route.length == 4 and route.explain() == ""
try:
    route.plot()
except ImportError as error:
    assert "wayfield[plot]" in str(error)
else:
    raise AssertionError("Matplotlib was installed unasked")
print(f"wayfield {wayfield.__version__} works from {package}")
