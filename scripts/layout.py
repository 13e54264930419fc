"""Usage: git ls-files -z | layout.py ROOT

Checks that each folder uses only those above it, that the engine is standard C++, that platform
code stays in its own files, that no source file is too long, that each is part of some build, and
that no two types have one name.
"""

import fnmatch
import posixpath
import re
import sys
from collections.abc import Iterator
from pathlib import Path

PATHFINDING = ["src/model", "src/search", "src/kernels"]
GROUND = ["include", "src/base", "src/lattice", "src/grid"]
ENGINE = [*GROUND, *PATHFINDING, "src/index", "src/finder", "src/fleet"]
LAYERS = [*ENGINE, "src/io", "src/gdal", "src/draw"]
FRONT_ENDS = ["c", "cli", "python", "web", "bench"]
# Each is behind a test for its platform, and the engine works without it.
PLATFORM_HEADERS = {"src/base": "sys/mman.h", "src/kernels": "immintrin.h"}
EXTENSIONS_HEADER = "src/base/compiler.hpp"
EXTENSION = r"__builtin_\w+|__attribute__|__restrict\w*|gnu::\w+|pragma GCC"
# What does not work on Windows, each with what to use. Only a system's own files may have them.
UNPORTABLE = {
    r"<(unistd|fcntl|windows|io|sys/(?!mman)\w+)\.h>|\"/dev/": "a function of system.hpp",
    r"\b(fopen|fseek|ftell|isatty)\(": "a function of system.hpp",
    # MinGW frees a thread's variables before it runs their destructors.
    r"thread_local (?!(const )?(bool|int|char|double|std::(array<char|size_t|u?int)|\S+\*))\S+": (
        "a type with no destructor"
    ),
}
SYSTEM_FILES = ("posix.cpp", "windows.cpp")
PORTABLE = [*ENGINE, "src/io", "src/draw", "c", "cli"]
MOST_LINES = 360
# Where the builds begin.
ROOTS = (
    "CMakeLists.txt",
    "web/index.html",
    "js/src/index.ts",
    "js/src/full.ts",
    "js/tests/usage.ts",
)
COMPILED = (".cpp", ".hpp", ".ts", ".css")
# A .pyi stub is not among them: it can only mirror its native module, whose sources are.
SOURCES = (*COMPILED, ".cs", ".py", ".js", ".html", ".cmake", ".in", "CMakeLists.txt")

# The text of each source file, by its path from the root.
Tree = dict[str, str]


def folder_of(file: str) -> str | None:
    return next((name for name in LAYERS + FRONT_ENDS if file.startswith(name + "/")), None)


def first_found(tree: Tree, folders: list[str], name: str) -> str | None:
    paths = (posixpath.normpath(posixpath.join(folder, name)) for folder in folders)
    return next((path for path in paths if path in tree), None)


def includes(tree: Tree, file: str) -> Iterator[tuple[str, str | None]]:
    """Each name that a C++ file includes, with the project's file of that name."""
    folders = [posixpath.dirname(file), file.split("/")[0], "include", "src", "tests", "cli", ""]
    for mark, name in re.findall(r'^\s*#\s*include\s*(["<])([^">]+)', tree[file], re.MULTILINE):
        yield name, first_found(tree, folders[mark == "<" :], name)


def layering_fault(folder: str, name: str, header: str | None) -> str | None:
    if header is None:
        standard = re.fullmatch(r"[a-z_]+", name) or name == PLATFORM_HEADERS.get(folder)
        return "is not in the standard library" if folder in ENGINE and not standard else None
    used = folder_of(header)
    if used == folder:
        return None
    if used not in (LAYERS[: LAYERS.index(folder)] if folder in LAYERS else LAYERS):
        return f"is not in a folder above {folder}"
    if used == "src/gdal":
        return "belongs to the module, which is loaded and never linked"
    if folder in FRONT_ENDS and used in PATHFINDING:
        return "is part of the searches; ask a Pathfinder"
    return None


def named_by(tree: Tree, file: str) -> Iterator[str | None]:
    """The files that a build of this one takes in."""
    here = posixpath.dirname(file)
    if file.endswith((".cpp", ".hpp")):
        yield from (header for _, header in includes(tree, file))
    elif file.endswith((".ts", ".css", ".html")):
        for name in re.findall(r'"([\w./-]+)"', tree[file]):
            for ending in ["", ".ts", ".d.ts"]:
                yield first_found(tree, [here], name.lstrip("/").removesuffix(".js") + ending)
    elif file.endswith((".cmake", "CMakeLists.txt")):
        text = re.sub(r"#.*|\$\{CMAKE_CURRENT_(SOURCE|LIST)_DIR\}/", " ", tree[file])
        for word in re.findall(r"[\w./*${}-]+", text):
            pattern = posixpath.normpath(posixpath.join(here, re.sub(r"\$\{\w+\}", "*", word)))
            if word.endswith((".cpp", ".cmake")):
                yield from fnmatch.filter(tree, pattern)
                yield first_found(tree, [""], word)
            yield first_found(tree, [here], word + "/CMakeLists.txt")


def built(tree: Tree) -> set[str]:
    pending = [file for file in tree if file in ROOTS]
    reached = set(pending)
    while pending:
        fresh = {file for file in named_by(tree, pending.pop()) if file} - reached
        reached |= fresh
        pending += fresh
    return reached


def namesakes(tree: Tree) -> Iterator[str]:
    """The linker would silently give both types one's `std::vector`, and one's inline members."""
    homes: dict[tuple[str, ...], str] = {}
    for file in sorted(file for file in tree if file.endswith((".cpp", ".hpp"))):
        scopes: list[str] = []
        for line in tree[file].splitlines():
            if opened := re.fullmatch(r"namespace ([\w:]*) ?\{", line):
                scopes.append(opened[1] or file)
            elif line.startswith("}  // namespace"):
                scopes.pop()
            elif named := re.match(r"(?:struct|class|enum class) (\w+)(?: final)? [{:]", line):
                if (home := homes.setdefault((*scopes, named[1]), file)) != file:
                    yield f"{file}: defines {named[1]}, and so does {home}; rename one"


def faults(tree: Tree) -> Iterator[str]:
    yield from namesakes(tree)
    reached = built(tree)
    for file, text in sorted(tree.items()):
        if (lines := len(text.splitlines())) > MOST_LINES:
            yield f"{file}: has {lines} lines; split it, since the limit is {MOST_LINES}"
        if file.endswith(COMPILED) and not file.endswith(".d.ts") and file not in reached:
            yield f"{file}: no target builds or includes it"
        if not file.endswith((".cpp", ".hpp")):
            continue
        if folder := folder_of(file):
            if folder in ENGINE and file != EXTENSIONS_HEADER:
                for name in re.findall(EXTENSION, text):
                    yield f"{file}: uses {name}, which belongs in {EXTENSIONS_HEADER}"
            if folder in PORTABLE and not file.endswith(SYSTEM_FILES):
                for pattern, instead in UNPORTABLE.items():
                    if found := re.search(pattern, text):
                        yield f"{file}: has {found[0]}, which fails on Windows; use {instead}"
            for name, header in includes(tree, file):
                if fault := layering_fault(folder, name, header):
                    yield f"{file}: includes {name}, which {fault}"
        elif file.startswith("src/"):
            yield f"{file}: its folder is not among the layers of scripts/layout.py"


def main() -> int:
    root, names = Path(sys.argv[1]), sys.stdin.read().split("\0")
    sources = [n for n in names if n.endswith(SOURCES) or n.startswith(("scripts/", ".ci/"))]
    tree = {n: (root / n).read_text("utf-8", "replace") for n in sources if (root / n).is_file()}
    found = list(faults(tree)) if tree else ["layout.py was given no source file"]
    sys.stderr.writelines(fault + "\n" for fault in found)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
