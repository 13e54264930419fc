"""Tests the unpacked zip for Windows against the command for Linux. scripts/check-windows runs it."""

import base64
import fcntl
import gzip
import json
import math
import os
import pty
import random
import re
import shlex
import shutil
import signal
import struct
import subprocess
import termios
import time
import unittest
import zlib
from contextlib import suppress
from pathlib import Path
from unittest import mock

from wine import EXAMPLES, HERE, LINUX, MINGW, PACKAGE, WINDOWS, WineTest, npy_header, on_drive

SCRIPTS = ["карта", "地图", "خريطة", "🗺 😀"]
DLL = PACKAGE / "bin/wayfield.dll"
MAZE = EXAMPLES / "maze.txt"


def write_costs(name: str, side: int) -> None:
    chance = random.Random(side)
    costs = bytes(chance.randint(1, 9) for _ in range(side * side))
    Path(name).write_bytes(npy_header("|u1", side, side) + costs)


class Contents(WineTest):
    def test_programs_need_only_the_dlls_of_windows(self) -> None:
        for program in PACKAGE.glob("bin/*"):
            needs = re.findall(r"DLL Name: (\S+)", self.call(MINGW + "objdump", "-p", program))
            self.assertEqual(sorted(needs), ["ADVAPI32.dll", "KERNEL32.dll", "msvcrt.dll"])

    def test_the_dll_exports_just_the_functions_of_the_header(self) -> None:
        table = self.call(MINGW + "objdump", "-p", DLL).split("[Ordinal/Name Pointer] Table")[1]
        header = (PACKAGE / "include/wayfield.h").read_text()
        self.assertCountEqual(
            re.findall(r"\] (\S+)", table.split("\n\n")[0]),
            re.findall(r"^WAYFIELD_API [^(]*?(\w+)\(", header, re.MULTILINE),
        )

    def test_no_wide_vector_needs_aligned_memory(self) -> None:
        # This also covers AVX-512, which the processor that runs the tests may lack.
        code = self.call(MINGW + "objdump", "-d", "--no-show-raw-insn", DLL)
        wide = [line for line in code.splitlines() if "%ymm" in line or "%zmm" in line]
        self.assertTrue(any("%zmm" in line for line in wide))
        self.assertEqual([line for line in wide if re.search(r"vmov(dqa|ap).*\(", line)], [])

    def test_licences_are_there(self) -> None:
        for name in ["LICENSE", "licences/libpng1.6.txt", "licences/mingw-w64-common.txt"]:
            self.assertIn("opyright", (EXAMPLES.parent / name).read_text())


class Answers(WineTest):
    def test_cases_with_each_set_of_instructions(self) -> None:
        Path("command").write_text(f'#!/bin/sh\nexec {shlex.join(WINDOWS)} "$@"\n')
        Path("command").chmod(0o755)
        expected = self.write_cases()
        for isa in ["portable", "widest"]:
            with mock.patch.dict(os.environ, WAYFIELD_ISA=isa):
                for found, case in zip(self.write_cases("command", isa), expected, strict=True):
                    self.assertEqual(found[:-2] + found[-1:], case[:-2] + case[-1:])
                    self.assertTrue(math.isclose(float(found[-2]), float(case[-2])), case)

    def test_vector_kernels_give_the_same_fields(self) -> None:
        write_costs("costs.npy", 300)
        for isa in ["portable", "avx2", "widest"]:
            for moves in ["8", "16", "any"]:
                with mock.patch.dict(os.environ, WAYFIELD_ISA=isa):
                    words = ["field", "costs.npy", "--as=costs", "--to=9,9", "--moves", moves]
                    self.call(*WINDOWS, *words, "--output=a.npy")
                    self.call(LINUX, *words, "--output=b.npy")
                self.assertTrue(Path("a.npy").read_bytes() == Path("b.npy").read_bytes(), moves)
        words = ["route", str(EXAMPLES / "yard.txt"), "--turn-radius=1.5", "--reverse-cost=2"]
        self.agree(*words)

    def test_a_batch_on_threads(self) -> None:
        arena = EXAMPLES / "arena.map"
        for form in [[], ["--json"]]:
            self.agree("batch", arena, f"{arena}.scen", "--threads=4", *form)

    def test_each_system_reads_the_indexes_of_the_other(self) -> None:
        self.write_cases()
        write_costs("costs.npy", 400)
        kinds = {
            1: ["marked-maze.txt"],
            3: ["heights.csv", "--as=heights", "--walk=tobler"],
            5: ["costs.npy", "--as=costs"],
            6: ["marked-maze.txt", "--moves=any"],
        }
        for kind, words in kinds.items():
            for maker in [WINDOWS, [LINUX]]:
                self.call(*maker, "index", *words, "--output=地图.index")
                self.assertEqual(Path("地图.index").read_bytes()[12], kind)
                self.agree("route", *words, "--from=2,2", "--to=36,26", "--index=地图.index")


class Files(WineTest):
    def test_names_in_any_script(self) -> None:
        for script in SCRIPTS:
            folder = self.folder / script
            folder.mkdir()
            shutil.copy(EXAMPLES / "hill.txt", folder / f"{script}.txt")
            name = on_drive(folder / script)
            for ending in [".csv", ".npy"]:
                self.call(*WINDOWS, "route", name + ".txt", "--output", name + ending)
                self.call(LINUX, "route", EXAMPLES / "hill.txt", "--output", "linux" + ending)
                written = (folder / (script + ending)).read_bytes()
                self.assertEqual(written, Path("linux" + ending).read_bytes())
            self.assertEqual(len(os.listdir(folder)), 3)
            self.assertIn(name + ".map: cannot be read", self.refusal("route", name + ".map"))

            # One file names another.
            shutil.copy(EXAMPLES / "warehouse.pgm", folder / f"{script}.pgm")
            settings = (EXAMPLES / "warehouse.yaml").read_text().replace("warehouse", script)
            (folder / "map.yaml").write_text(settings)
            self.agree("field", f"{script}/map.yaml", "--coords=cell", "--to=2,2")

    def test_a_drive_is_not_taken_for_a_file_with_a_layer_or_legend(self) -> None:
        Path("Z").write_text("S.E\n")
        Path("ones.csv").write_text("1,1,1\n1,1,1\n")
        words = ["route", "ones.csv", "--as=costs", "--from=0,0", "--to=2,0", "--costs"]
        layer = on_drive(self.folder / "ones.csv")
        self.assertIn("cost 6 ", self.call(*WINDOWS, *words, layer + ":1=3"))
        missing = on_drive(self.folder / "a=b.csv")
        self.assertIn(missing + ": cannot be read", self.refusal(*words, missing))
        self.assertIn(missing + ": cannot be read", self.refusal("route", missing))
        self.assertIn(layer + "x", self.refusal(*words[:-1], "--burn", layer + "x=3"))

    def test_pictures(self) -> None:
        for name, command in [("地图.png", WINDOWS), ("linux.png", [LINUX])]:
            self.call(*command, "route", MAZE, "--output", name)
            self.agree("field", name, "--to=0,0")
        self.assertEqual(Path("地图.png").read_bytes(), Path("linux.png").read_bytes())
        pixels = b"\xff" * 12 + b"\0" * 9 + b"\xff" * 15
        header = struct.pack("<2sI4xIIiiHH24x", b"BM", 54 + len(pixels), 54, 40, 4, 3, 1, 24)
        Path("map.bmp").write_bytes(header + pixels)
        self.assertIn(
            "cost 8 ", self.agree("route", "map.bmp", "--from=0,0", "--to=0,2", "--moves=4")
        )

    def test_tiled_maps(self) -> None:
        tiles = struct.pack("<9I", 0, 0, 0, 1, 1, 0, 0, 0, 0)
        raw_block = struct.pack("<I", len(tiles) << 3 | 1)[:3]
        zstd = b"\x28\xb5\x2f\xfd\x20" + bytes([len(tiles)]) + raw_block + tiles
        words = ["--from=0,0", "--to=0,2", "--moves=4", "--wall-layer=Walls"]
        packings = {"zlib": zlib.compress(tiles), "gzip": gzip.compress(tiles), "zstd": zstd}
        for method, packed in packings.items():
            size = {"width": 3, "height": 3}
            layer = {"type": "tilelayer", "name": "Walls", "encoding": "base64", **size}
            layer |= {"compression": method, "data": base64.b64encode(packed).decode()}
            level = {"type": "map", "orientation": "orthogonal", "tilewidth": 8, "tileheight": 8}
            tilesets = [{"firstgid": 1, "name": "stone", "tilecount": 1}]
            Path("map.tmj").write_text(
                json.dumps(level | size | {"layers": [layer], "tilesets": tilesets})
            )
            self.assertIn("cost 6 ", self.agree("route", "map.tmj", *words))
        self.agree("route", EXAMPLES / "level.tmx", "--from=0,0", "--to=11,4", "--wall-layer=Walls")

    def test_what_needs_gdal_is_refused_by_name(self) -> None:
        Path("dem.tif").write_bytes(b"II*\0" + bytes(100))
        self.assertIn(
            "needs GDAL, which wayfield for Windows lacks", self.refusal("info", "dem.tif")
        )

    def test_a_file_past_two_gigabytes(self) -> None:
        side = 16_400
        with open("large.npy", "wb") as file:
            file.write(npy_header("<f8", side, side))
            file.seek(8 * (side * side - 2), os.SEEK_CUR)
            file.write(struct.pack("<2d", 1, 0))
        ends = [f"--from={side - 3},{side - 1}", f"--to={side - 1},{side - 1}"]
        self.assertIn(
            "cost 4 ", self.call(*WINDOWS, "route", "large.npy", "--as=walls", "--moves=4", *ends)
        )

    def test_outputs_replace_only_what_they_may(self) -> None:
        Path("old.csv").write_text("old")
        self.call(*WINDOWS, "route", MAZE, "--output=old.csv")
        route = Path("old.csv").read_text()
        self.assertTrue(route.startswith("x,y\n"))
        self.call(*WINDOWS, "index", MAZE, "--output=NUL")
        self.assertIn(
            "two outputs", self.refusal("route", MAZE, "--output=я.csv", "--output=Я.CSV")
        )
        self.assertIn("Windows allows none", self.refusal("route", MAZE, "--output=why?.csv"))
        shutil.copy(EXAMPLES / "costs.csv", "map.csv")
        field = ["field", "map.csv", "--as=costs", "--to=0,0"]
        self.assertIn("is an input", self.refusal(*field, "--output=MAP.csv"))
        self.assertEqual(sorted(os.listdir()), ["map.csv", "old.csv"])
        shutil.copy(WINDOWS[1], ".")
        line = f"wayfield {' '.join(field)} --output=both.csv >both.csv"
        self.assertIn("is standard output too", self.call("wine", "cmd", "/c", line, status=2))


class Streams(WineTest):
    def test_bytes_pass_unchanged(self) -> None:
        given = npy_header("|u1", 1, 5) + bytes([1, 13, 10, 26, 1])  # CR, LF and Ctrl-Z.
        words = ["route", "-", "--as=costs", "--from=0,0", "--to=4,0"]
        self.assertIn("cost 50 ", self.agree(*words, given=given))
        self.agree("route", "-", given=MAZE.read_bytes().replace(b"\n", b"\r\n"))
        self.assertIn("cost 5 ", self.agree(*words, given=b"9,+1.5,+1e0,+.5,2\r\n"))
        self.assertNotIn("\r", self.call(*WINDOWS, "--help"))

    def test_a_console_gets_unicode_and_a_sketch_of_its_width(self) -> None:
        def on_console(*words: str) -> str:
            ours, its = pty.openpty()
            fcntl.ioctl(its, termios.TIOCSWINSZ, struct.pack("4H", 50, 60, 0, 0))
            shown = b""
            with subprocess.Popen(
                [*WINDOWS, *words], stdin=its, stdout=its, stderr=its, start_new_session=True
            ):
                os.close(its)
                with suppress(OSError):  # That is how a terminal ends.
                    while part := os.read(ours, 4096):
                        shown += part
            os.close(ours)
            return shown.decode()

        self.assertIn("карта.txt:", on_console("route", "карта.txt"))
        Path("wide.txt").write_text("S" + "." * 88 + "E\n")
        with mock.patch.dict(os.environ, NO_COLOR="1"):
            shown = on_console("route", "wide.txt", "--show")
            with mock.patch.dict(os.environ, COLUMNS="60"):
                for word in self.call(LINUX, "route", "wide.txt", "--show").split():
                    self.assertIn(word, shown)

    def test_ctrl_c_keeps_the_old_file_and_leaves_no_draft(self) -> None:
        write_costs("costs.npy", 1000)
        Path("old.index").write_text("old")
        words = [*WINDOWS, "index", "costs.npy", "--as=costs", "--output=old.index"]
        with subprocess.Popen(words, stdin=subprocess.DEVNULL) as command:
            while command.poll() is None and len(os.listdir()) == 2:
                time.sleep(0.01)
            command.send_signal(signal.SIGINT)  # Wine passes it on as Ctrl-C.
        self.assertEqual(command.returncode, 0xC000013A & 255)
        self.assertEqual(sorted(os.listdir()), ["costs.npy", "old.index"])
        self.assertEqual(Path("old.index").read_text(), "old")


class Libraries(WineTest):
    def test_the_c_example_by_pkg_config(self) -> None:
        cost = self.write_cases()[0][-2]
        Path("package").symlink_to(PACKAGE)
        flags = self.call("pkg-config", "--cflags", "--libs", "package/lib/pkgconfig/wayfield.pc")
        self.call(MINGW + "gcc-posix", EXAMPLES / "c/route.c", *flags.split(), "-o", "route.exe")
        shutil.copy(DLL, ".")
        for script in SCRIPTS:
            shutil.copy("marked-maze.txt", script)
            self.assertEqual(float(self.call("wine", "route.exe", script)), float(cost))

    def test_the_cases_through_the_dll_by_cmake(self) -> None:
        count = len(self.write_cases())
        built = self.build("c_consumer")
        shutil.copy(DLL, built)
        self.assertIn(f"{count} cases agree", self.call("wine", built / "cases.exe"))

    def test_a_host_with_threads_and_another_code_page(self) -> None:
        self.write_cases()
        self.call(LINUX, "index", "marked-maze.txt", "--output=maze.index")
        expected = json.loads(self.call(LINUX, "route", "marked-maze.txt", "--json"))
        for script in SCRIPTS:
            os.mkdir(script)
            shutil.copy("marked-maze.txt", f"{script}/{script}.txt")
            shutil.copy("maze.index", f"{script}/{script}.index")
        self.call(
            MINGW + "gcc-posix", HERE / "windows_host.c", f"-I{PACKAGE}/include", "-o", "host.exe"
        )
        shutil.copy(DLL, ".")
        self.call("wine", "host.exe")
        for script in SCRIPTS:
            saved = json.loads(Path(script, f"{script}.json").read_text())
            self.assertEqual(saved["path"], expected["path"])
            index = Path(script, f"{script}.index")
            self.assertEqual(index.read_bytes(), Path("maze.index").read_bytes())

    def test_a_cpp_program_by_cmake(self) -> None:
        built = self.build("consumer", "-DREADER=ON")
        shutil.copy(EXAMPLES / "costs.csv", ".")
        self.call("wine", built / "consumer.exe", "costs.csv")


if __name__ == "__main__":
    unittest.main()
