"""What the built command says of itself, which its manual page and completions must match."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

COMMAND = Path(os.environ["COMMAND"])
MANUAL = Path(os.environ["MANUAL"])
ROOT = Path(__file__).resolve().parents[2]
SKIPPED = 77


def skip_without(program: str) -> None:
    if not shutil.which(program):
        print(f"{program} is not installed")
        sys.exit(SKIPPED)


def helps(*words: str) -> Iterator[tuple[str, str]]:
    """Each command, as it is typed, with its help."""
    text = subprocess.check_output([COMMAND, *words, "--help"], text=True)
    yield " ".join(["wayfield", *words]), text
    for name in commands_in(text):
        yield from helps(*words, name)


def commands_in(help_text: str) -> list[str]:
    listing = help_text.partition("\nCommands:\n")[2].partition("\n\n")[0]
    return re.findall(r"^  (\S+)", listing, re.MULTILINE)


def flags_in(help_text: str) -> set[str]:
    return set(re.findall(r"^ {2,10}(?:-\w, *)?(--[\w-]+)", help_text, re.MULTILINE))
