"""Usage: completion_test.py bash|zsh|fish. Types lines into that shell, and reads its offers."""

import os
import pty
import re
import select
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from helps import MANUAL, commands_in, flags_in, helps, skip_without

SHELL = sys.argv.pop(1)
skip_without(SHELL)

# Escape and * then puts every offer on the line, and a stand-in for the command prints them.
STAND_IN = """wayfield() { printf '<%s>' "$@"; echo "done$((1 + 1))"; }\n"""
START = {
    "bash": f"source '{MANUAL}/wayfield.bash'\n",
    "zsh": f"""
        fpath=('{MANUAL}' $fpath)
        autoload -U compinit && compinit -u -D
        zle -C every complete-word _generic
        zstyle ':completion:every::::' completer _all_matches _complete
        zstyle ':completion:every:*' insert true
        bindkey -e '\\e*' every
    """,
}
FILES = {"maze.txt", "my map.txt"}


class Completion(unittest.TestCase):
    def setUp(self) -> None:
        home = tempfile.TemporaryDirectory()
        self.addCleanup(home.cleanup)
        self.folder = Path(home.name, "maps")
        self.folder.mkdir()
        for name in FILES:
            (self.folder / name).touch()
        self.env = {"PATH": os.environ["PATH"], "HOME": home.name, "TERM": "xterm"}
        if SHELL == "fish":
            return
        Path(home.name, f".{SHELL}rc").write_text(START[SHELL] + STAND_IN + "PS1='ready> '\n")
        process, self.terminal = pty.fork()
        if process == 0:
            os.chdir(self.folder)
            os.execvpe(SHELL, [SHELL, "-i"], self.env)
        self.addCleanup(os.waitpid, process, 0)
        self.addCleanup(os.close, self.terminal)
        self.read_until("ready> ")

    def read_until(self, pattern: str) -> str:
        shown = ""
        while not re.search(pattern, shown, re.DOTALL):
            self.assertTrue(select.select([self.terminal], [], [], 120)[0], shown)
            shown += os.read(self.terminal, 65536).decode(errors="replace")
        return shown

    def offers(self, line: str) -> set[str]:
        if SHELL == "fish":
            script = f"source '{MANUAL}/wayfield.fish'; complete -C '{line}'"
            shown = subprocess.check_output(
                ["fish", "--no-config", "-c", script], cwd=self.folder, env=self.env, text=True
            )
            return {offer.split("\t")[0] for offer in shown.splitlines()}
        os.write(self.terminal, f"{line}\x1b*\n".encode())
        words = re.findall(r"<([^<>]*)>", self.read_until("done2.*ready> "))
        typed = line.split(" ")[1:]
        return {word.rstrip("=") for word in words[len(typed) - 1 :]} - {typed[-1]}

    def test_each_command_has_what_its_help_lists(self) -> None:
        for command, text in helps():
            self.assertEqual(self.offers(f"{command} --") - {"-h"}, flags_in(text), command)
            self.assertEqual(self.offers(f"{command} "), set(commands_in(text)) or FILES, command)

    def test_values(self) -> None:
        for line, wanted in {
            "wayfield ma": {"matrix"},
            "wayfield route maze.txt --as ": {"walls", "costs", "heights", "speeds"},
            "wayfield route --as costs my": {"my map.txt"},
            "wayfield route --show ma": {"maze.txt"},
            "wayfield route maze.txt --moves ": {"4", "8", "16", "32", "18", "26", "any", "6", "0"},
            "wayfield route maze.txt --max-climb ": {"none"},
            "wayfield route maze.txt --output ": FILES,
            "wayfield route maze.txt --speeds ": FILES,
            "wayfield route maze.txt --burn ": FILES,
            "wayfield route maze.txt --from 0,0 --from ": FILES,
            "wayfield route maze.txt --from 0,0 --fro": {"--from"},
            "wayfield route maze.txt --radius ": set(),
            "wayfield route index --wall-layer info --sm": {"--smooth"},
            "wayfield route maze.txt --algorithm d": {"dijkstra"},
            "wayfield solve pacman maze.txt --algorithm d": {"dfs"},
        }.items():
            self.assertEqual(self.offers(line), wanted, line)

    def test_a_value_after_an_equals_sign(self) -> None:
        self.assertEqual(self.offers("wayfield route maze.txt --as=he"), {"--as=heights"})


if __name__ == "__main__":
    unittest.main()
