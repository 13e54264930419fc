import os
import re
import shutil
import subprocess
import tempfile
import unittest

from helps import COMMAND, MANUAL, ROOT, commands_in, flags_in, helps, skip_without

skip_without("man")
SHOWN = subprocess.run(
    ["man", "--warnings=w", "--local-file", MANUAL / "wayfield.1"],
    env={"PATH": os.environ["PATH"], "LC_ALL": "C.UTF-8", "MANWIDTH": "80"},
    capture_output=True,
    encoding="utf-8",
    check=True,
)


def section(heading: str) -> str:
    """The text under a heading or a subheading, up to the next of either."""
    found = re.search(rf"^ {{0,3}}{re.escape(heading)}\n((?: {{4}}.*\n|\n)*)", SHOWN.stdout, re.M)
    assert found, f"the page has no {heading}"
    return found[1]


def entries(heading: str) -> set[str]:
    return set(re.findall(r"(?:\A|\n\n) {4,7}(?:-\w, )?(--[\w-]+)", section(heading)))


class Page(unittest.TestCase):
    def test_it_has_no_warning_and_no_blank_left(self) -> None:
        self.assertEqual(SHOWN.stderr, "")
        self.assertNotRegex(SHOWN.stdout, r"@\w+@")
        self.assertLessEqual(max(map(len, SHOWN.stdout.splitlines())), 80)

    def test_each_command_has_the_flags_of_its_help(self) -> None:
        commands = {name: text for name, text in helps() if not commands_in(text)}
        self.assertIn("wayfield solve pacman", commands)
        for name, text in commands.items():
            shared = re.search(r"flags under (.*?)\.", " ".join(section(name).split()))
            headings = [name, *(shared[1].split(", ") if shared else [])]
            self.assertEqual({"--help"}.union(*map(entries, headings)), flags_in(text), name)
            self.assertIn(name, section("SYNOPSIS"))
        self.assertEqual(entries("DESCRIPTION"), flags_in(next(helps())[1]))

    def test_a_shared_flag_is_described_once(self) -> None:
        self.assertEqual(SHOWN.stdout.count("--cut-corners never|one|always"), 1)

    def test_it_names_each_variable_of_the_project(self) -> None:
        sources = "".join(
            f.read_text("utf-8") for d in ["src", "cli"] for f in (ROOT / d).rglob("*.cpp")
        )
        names = set(re.findall(r'(?:getenv|variable)\("(\w+)"', sources))
        self.assertIn("WAYFIELD_ISA", names)
        self.assertLessEqual(names, set(re.findall(r"\w+", section("ENVIRONMENT"))))


class Examples(unittest.TestCase):
    def test_each_runs_as_it_is_shown(self) -> None:
        lines = re.findall(r"^ +(wayfield (?:.*\\\n)*.*)", section("EXAMPLES"), re.MULTILINE)
        self.assertGreater(len(lines), 10)
        with tempfile.TemporaryDirectory() as folder:
            shutil.copytree(ROOT / "examples", folder, dirs_exist_ok=True)
            path = {"PATH": f"{COMMAND.parent}:{os.environ['PATH']}"}
            for line in lines:
                done = subprocess.run(
                    line,
                    shell=True,
                    cwd=folder,
                    env=os.environ | path,
                    capture_output=True,
                    text=True,
                )
                self.assertEqual(done.returncode, 0, f"{line}\n{done.stderr}")


if __name__ == "__main__":
    unittest.main()
