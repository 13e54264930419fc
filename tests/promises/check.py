"""Holds the pins of docs/promises.md to their own rules.

Usage: check.py unedited           no pinned file has changed, and none is missing from its sums
       check.py headers FOLDER     each name in the public headers is in some pinned program
       check.py command WAYFIELD   each command, flag and choice is in some pinned command line
       check.py python             each public name and argument is in some pinned script
"""

import hashlib
import inspect
import re
import subprocess
import sys
import typing
from pathlib import Path

RELEASES = [path.parent for path in Path(__file__).parent.glob("*/SHA256SUMS")]
CPP_WORDS = """auto bool class const constexpr default define delete double enum explicit false float
    friend inline int namespace nodiscard noexcept operator public struct static true unsigned using
    void""".split()


def unused(names, pin, word=r"\w+"):
    used = {w for folder in RELEASES for w in re.findall(word, (folder / pin).read_text("utf-8"))}
    assert len(names) > 50, "the names were not found"
    return [f"{name} is public, but is in no {pin}" for name in sorted(set(names) - used)]


def unedited():
    assert RELEASES
    for folder in RELEASES:
        lines = (folder / "SHA256SUMS").read_text("utf-8").splitlines()
        sums = {name: digest for digest, name in map(str.split, lines)}
        for name in sums.keys() | {path.name for path in folder.iterdir()} - {"SHA256SUMS"}:
            file = folder / name
            if not file.exists() or hashlib.sha256(file.read_bytes()).hexdigest() != sums.get(name):
                yield f"{file} has changed. Put it back, and add to the next release's folder"


def headers(folder):
    text = "\n".join(path.read_text("utf-8") for path in Path(folder).glob("*.hpp"))
    for hidden in (
        r"//.*|#(include|pragma).*|(std)?::\w+",
        r"(?s)namespace detail \{.*?\}|\n private:.*?\n\};",
        r"\([^()]*(\([^()]*\)[^()]*)*\)( const)?( \{[^{}]*(\{[^{}]*\}[^{}]*)*\})?",  # And bodies.
    ):
        text = re.sub(hidden, " ", text)
    return unused(set(re.findall(r"\b[A-Za-z_]\w*", text)) - set(CPP_WORDS), "program.cpp")


def command(wayfield):
    def words(*path):
        done = subprocess.run([wayfield, *path, "--help"], capture_output=True, text=True)
        yield from re.findall(r"(?m)^ +(?:-\w, ?)?(--[\w-]+)", done.stdout)
        for choices in re.findall(r"(?m)^ +--[\w-]+ ([a-z\d]+(?:\|[a-z\d]+)+)\s", done.stdout):
            yield from choices.split("|")
        listed = re.search(r"(?ms)^Commands:\n(.*?)(^$|\Z)", done.stdout)
        for name in re.findall(r"(?m)^  ([\w-]+)", listed[1] if listed else ""):
            yield from (name, *words(*path, name))

    return unused(set(words()), "commands.md", r"[\w-]+")


def python():
    import wayfield
    from wayfield import _types

    def arguments(thing):
        return inspect.signature(thing).parameters.values() if inspect.isfunction(thing) else ()

    names = set(wayfield.__all__)
    for public in (getattr(wayfield, name) for name in wayfield.__all__):
        members = {name: getattr(public, name) for name in vars(public) if name[0] != "_"}
        names |= members.keys() | getattr(public, "__dataclass_fields__", {}).keys()
        for thing in (public, public.__init__, *members.values()):
            names |= {a.name for a in arguments(thing) if a.kind is not a.POSITIONAL_ONLY}
    for keywords in filter(typing.is_typeddict, vars(_types).values()):
        names |= keywords.__annotations__.keys()
    return unused(names - {"self", "keywords"}, "script.py")


if __name__ == "__main__":
    check = {f.__name__: f for f in (unedited, headers, command, python)}[sys.argv[1]]
    sys.exit("\n".join(check(*sys.argv[2:])) or 0)
