"""Runs the programs of the package for Windows under Wine, for windows_test.py."""

import os
import re
import shutil
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
LINUX = os.environ["WAYFIELD_LINUX"]
PACKAGE = Path(os.environ["WAYFIELD_WINDOWS"])
EXAMPLES = PACKAGE / "share/doc/wayfield/examples"
WINDOWS = ["wine", str(PACKAGE / "bin/wayfield.exe")]
MINGW = "x86_64-w64-mingw32-"
SECONDS = re.compile(r'"seconds": [^,}]+')

Word = str | Path


def on_drive(path: Path) -> str:
    """The path as a user of Windows writes it. Wine's drive Z is the root folder."""
    return "Z:" + str(path).replace("/", "\\")


def npy_header(kind: str, height: int, width: int) -> bytes:
    text = f"{{'descr': '{kind}', 'fortran_order': False, 'shape': ({height}, {width}), }}"
    return b"\x93NUMPY\1\0" + struct.pack("<H", 118) + text.ljust(117).encode() + b"\n"


class WineTest(unittest.TestCase):
    """Each test works in an empty folder of its own."""

    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        os.chdir(self.folder)

    def call(self, *words: Word, status: int = 0, given: bytes = b"") -> str:
        """What a program prints: its results, or its errors if it is meant to fail."""
        done = subprocess.run(words, input=given, capture_output=True, timeout=300, check=False)
        self.assertEqual(done.returncode, status, f"{words}: {done.stdout!r} {done.stderr!r}")
        return (done.stderr if status else done.stdout).decode()

    def agree(self, *words: Word, given: bytes = b"") -> str:
        """Both commands must print the same bytes, but for the time that they took."""
        printed = self.call(*WINDOWS, *words, given=given)
        expected = self.call(LINUX, *words, given=given)
        self.assertEqual(SECONDS.sub("", printed), SECONDS.sub("", expected))
        return printed

    def refusal(self, *words: Word) -> str:
        return self.call(*WINDOWS, *words, status=2)

    def write_cases(self, command: Word = LINUX, folder: Word = ".") -> list[list[str]]:
        self.call(sys.executable, HERE / "answers.py", command, folder)
        return [row.split("\t") for row in Path(folder, "cases.tsv").read_text().splitlines()[1:]]

    def build(self, project: str, *options: str) -> Path:
        """Builds one of the CMake projects beside this file, and gives its folder."""
        toolchain = HERE.parents[1] / "cmake/mingw.cmake"
        options += (f"-DCMAKE_FIND_ROOT_PATH={PACKAGE}", "-DCMAKE_PREFIX_PATH=/")
        options += ("-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_EXE_LINKER_FLAGS=-static")
        self.call("cmake", HERE / project, "-B", project, "--toolchain", toolchain, *options)
        self.call("cmake", "--build", project)
        return Path(project)
