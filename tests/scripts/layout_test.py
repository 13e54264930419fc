"""Each fault, planted in a small sound project, fails scripts/layout.py."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "scripts/layout.py"
SOUND = {
    "CMakeLists.txt": "add_subdirectory(cli)\nadd_library(a src/grid/grid.cpp src/io/load.cpp)\n",
    "cli/CMakeLists.txt": "add_executable(b main.cpp ../python/module.cpp) # old.cpp\n",
    "cli/main.cpp": '#include <fmt/core.h>\n#include "flags.hpp"\n#include "io/load.hpp"\n',
    "cli/flags.hpp": "",
    "include/wayfield/cell.hpp": "#include <cstdint>\n",
    "python/module.cpp": "\n" * 360,
    "src/grid/grid.cpp": '#include "wayfield/cell.hpp"\n',
    "src/io/load.cpp": '#include "search/kernel.hpp"\n',
    "src/io/load.hpp": "struct Bend {};\n",
    "src/search/kernel.hpp": "",
    "web/index.html": '<script src="/src/main.ts"></script>\n',
    "web/src/main.ts": 'import "./view";\n',
    "web/src/view.ts": "",
}
FAULTS = [
    ("src/grid/grid.cpp", '#include "search/kernel.hpp"', "not in a folder above src/grid"),
    ("src/grid/grid.cpp", '#include "../io/load.hpp"', "not in a folder above src/grid"),
    ("src/grid/grid.cpp", "#  include <zlib.h>", "not in the standard library"),
    ("include/wayfield/cell.hpp", "#include <io/load.hpp>", "not in a folder above include"),
    ("include/wayfield/cell.hpp", "#include <sys/mman.h>", "not in the standard library"),
    ("cli/main.cpp", '#include "search/kernel.hpp"', "part of the searches"),
    ("python/module.cpp", '#include "../cli/flags.hpp"', "not in a folder above python"),
    ("python/module.cpp", "", "has 361 lines"),
    ("src/grid/grid.cpp", "int a = __builtin_ctz(1);", "belongs in src/base/compiler.hpp"),
    ("src/search/kernel.hpp", "class Bend {};", "so does src/io/load.hpp"),
    ("cli/main.cpp", "#include <unistd.h>", "fails on Windows"),
    ("src/io/load.cpp", 'auto file = std::fopen(name, "rb");', "fails on Windows"),
    ("src/io/load.cpp", "thread_local std::string text;", "a type with no destructor"),
    ("cli/old.cpp", "", "no target builds"),
    ("src/io/old.hpp", "", "no target builds"),
    ("web/src/old.ts", "", "no target builds"),
    ("src/new/thing.hpp", "", "not among the layers"),
]


def check(tree: dict[str, str]) -> tuple[int, str]:
    with tempfile.TemporaryDirectory() as root:
        for name, text in tree.items():
            Path(root, name).parent.mkdir(parents=True, exist_ok=True)
            Path(root, name).write_text(text)
        done = subprocess.run(
            [sys.executable, SCRIPT, root], input="\0".join(tree), capture_output=True, text=True
        )
    return done.returncode, done.stderr


class Layout(unittest.TestCase):
    def test_a_sound_project_passes(self) -> None:
        self.assertEqual(check(SOUND), (0, ""))

    def test_each_fault_is_named(self) -> None:
        for file, line, words in FAULTS:
            with self.subTest(file=file, line=line):
                status, printed = check(SOUND | {file: SOUND.get(file, "") + line + "\n"})
                self.assertEqual(status, 1)
                self.assertRegex(printed, f"{file}: .*{words}")


if __name__ == "__main__":
    unittest.main()
