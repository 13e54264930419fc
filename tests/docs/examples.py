"""Runs the examples of a Markdown page, in order, in a scratch folder that holds examples/.

```console       Each line after "$ " is a shell command; a line that ends in a backslash goes on.
                 The lines below it are what it prints, errors included. "..." in them stands for
                 any text on one line, and alone on a line for any lines. A command that is meant
                 to fail ends in a comment such as "# exits 1".
```cpp           A program, which must exit with 0. With no main function it is the body of one.
                 A ```text block right after it is what it prints.
```c             A whole program in C99, likewise. The paths in CPATH and LIBRARY_PATH lead to wayfield.
```text NAME     Is saved as the file NAME. Any language but console will do in place of text.

python/tests/test_manual.py runs ```pycon blocks.
Other blocks, such as ```sh, are not run. Every relative link must lead to a file.

Usage: examples.py extract FOLDER PAGE...     writes the programs, and prints their names
       examples.py run FOLDER COMMAND PAGE    FOLDER holds the built programs
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NOTHING_TO_RUN = 77
FENCE = re.compile(r"^```(\w*) *(\S*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
INCLUDE = re.compile(r"^#include *(\S+).*$", re.MULTILINE)
USUAL_INCLUDES = ["cassert", "cstdio", "iostream", "wayfield/io.hpp", "wayfield/wayfield.hpp"]


@dataclass
class Block:
    page: Path
    line: int
    language: str
    file: str
    text: str
    number: int
    prints: str | None = None

    @property
    def name(self):
        return "docs_" + re.sub(r"\W", "_", f"{self.page.stem.lower()}_{self.number}")

    @property
    def has_main(self):
        return re.search(r"\bint main\(", self.text) is not None

    @property
    def program(self):
        """Bodies that have the same includes share a program, since those are slow to compile."""
        if self.has_main:
            return self.name
        return "_".join(["docs_bodies", *re.findall(r"\w+", " ".join(INCLUDE.findall(self.text)))])


def blocks_of(page):
    text, blocks, previous_end = page.read_text(encoding="utf-8"), [], 0
    for match in FENCE.finditer(text):
        line = text.count("\n", 0, match.start()) + 2
        block = Block(page, line, *match.groups(), number=len(blocks) + 1)
        adjacent = blocks and not text[previous_end : match.start()].strip()
        if adjacent and block.language == "text" and not block.file:
            blocks[-1].prints = block.text
        blocks.append(block)
        previous_end = match.end()
    return blocks


def source_of(blocks):
    """One whole program, or some bodies and a main function that runs the one that is named."""

    def placed(block, text):
        return f'#line {block.line} "{block.page}"\n{text}'

    first = blocks[0]
    if first.has_main:
        return "#undef NDEBUG\n" + placed(first, first.text)
    lines = ["#undef NDEBUG"]
    lines += [f"#include <{name}>" for name in USUAL_INCLUDES]
    lines += [f"#include {name}" for name in INCLUDE.findall(first.text)]
    for block in blocks:
        lines += [
            f"int {block.name}() {{",
            placed(block, INCLUDE.sub("", block.text)),
            "return 0; }",
        ]
    lines += ["int main(int, char** words) {"]
    lines += [f'if (std::string(words[1]) == "{b.name}") return {b.name}();' for b in blocks]
    return "\n".join([*lines, "return 1; }\n"])


def extract(folder, pages):
    programs = {}
    for page in pages:
        for block in blocks_of(page):
            if block.language == "cpp" and not block.file:
                programs.setdefault(block.program, []).append(block)
    for program, blocks in programs.items():
        file, source = folder / f"{program}.cpp", source_of(blocks)
        if not file.exists() or file.read_text(encoding="utf-8") != source:
            file.write_text(source, encoding="utf-8")
    print(";".join(programs), end="")


def matches(expected, printed):
    def pattern(line):
        if line == "...":
            return r"(?:.*\n)*"
        return ".*".join(map(re.escape, line.split("..."))) + "\n"

    def lines(text):
        return [line.rstrip() for line in text.rstrip().splitlines()]

    wanted = "".join(map(pattern, lines(expected)))
    return re.fullmatch(wanted, "".join(line + "\n" for line in lines(printed))) is not None


def commands_of(block, programs):
    """Each shell command of a block, with what it must print, or None if anything will do."""
    if block.language == "cpp":
        argument = "" if block.has_main else block.name
        return [(f"'{programs / block.program}' {argument}", block.prints)]
    if block.language == "c":
        build = "cc -std=c99 -Wall -Wextra -Wpedantic -Werror -x c - -lwayfield -o program"
        source = f'#line {block.line} "{block.page}"\n{block.text}'
        return [(f"{build} <<'END' && ./program\n{source}END", block.prints)]
    if block.language == "console":
        commands = re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block.text, re.MULTILINE)
        assert block.text.startswith("$ "), f"{block.page}:{block.line}: no command"
        return commands
    return []


def problem_with(command, expected, scratch):
    settings = {"LC_ALL": "C.UTF-8", "COLUMNS": "100"}
    done = subprocess.run(
        ["bash", "-c", command],
        cwd=scratch,
        env=os.environ | settings | {"PATH": f"{scratch / 'build'}:{os.environ['PATH']}"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=300,
    )
    status = re.search(r"# exits (\d+)$", command)
    if done.returncode != (int(status[1]) if status else 0):
        return f"$ {command}\nexited with {done.returncode}, and printed:\n{done.stdout}"
    if expected is not None and not matches(expected, done.stdout):
        return f"$ {command}\nprinted:\n{done.stdout}but the page says:\n{expected}"
    return None


def broken_links(page):
    prose = FENCE.sub("", page.read_text(encoding="utf-8"))
    links = re.findall(r"\]\((?!\w+:)([^)#\s]+)[^)]*\)", re.sub(r"`[^`\n]*`", "", prose))
    return [f"{page}: {link} is missing" for link in links if not (page.parent / link).exists()]


def run(programs, wayfield, page):
    problems, count = broken_links(page), 0
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        shutil.copytree(ROOT / "examples", scratch / "examples")
        (scratch / "build").mkdir()
        (scratch / "build/wayfield").symlink_to(wayfield)
        for block in blocks_of(page):
            if block.file:
                (scratch / block.file).write_text(block.text, encoding="utf-8")
                continue
            for command, expected in commands_of(block, programs):
                count += 1
                if problem := problem_with(command, expected, scratch):
                    problems.append(f"{page}:{block.line}:\n{problem}")
    print(*problems, f"{count} examples, {len(problems)} problems", sep="\n")
    return 1 if problems else 0 if count else NOTHING_TO_RUN


if __name__ == "__main__":
    action, folder, *paths = [sys.argv[1], *(Path(word).resolve() for word in sys.argv[2:])]
    sys.exit(extract(folder, paths) if action == "extract" else run(folder, *paths))
