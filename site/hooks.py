"""MkDocs hooks, which turn pages that are written for GitHub into the pages of the site."""

import json
import posixpath
import re
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[1]
SECTIONS = {
    "docs": "Home",
    "docs/tutorials": "Tutorials",
    "docs/reference": "Reference",
    "docs/how-it-works": "How it works",
}
#: Each language's page in docs/reference, with its name and its generated reference.
REFERENCES = {
    "c": ("C", "api/c/index.html"),
    "cpp": ("C++", "api/cpp/index.html"),
    "javascript": ("JavaScript", "api/js/wayfield.md"),
    "python": ("Python", "api/python.md"),
}
LINK = re.compile(r"(?<=\]\()[\w./-]+(?=[)#])")
#: What GitHub's Markdown and MkDocs's write differently, each with its translation.
DIALECT = [
    (r"^( *```\w+) (\S+)$", r'\1 title="\2"'),  # A block that names its file.
    (r"^(#+ .*C)#$", r"\1\\#"),  # A heading that ends in C#.
    # A bar in a table's code, which an odd number of backticks follow on its row.
    (r"\\\|(?=[^`\n]*`(?:[^`\n]*`[^`\n]*`)*[^`\n]* \|$)", "|"),
]


def pages() -> list[str]:
    manual = sorted(path.relative_to(ROOT).as_posix() for path in ROOT.glob("docs/**/*.md"))
    return ["README.md", "CHANGELOG.md", *manual]


def write(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, "utf-8")


def show(path: Path, source: Path) -> Path:
    """Makes a page that shows a file or lists a folder of the repository, and returns the page."""
    name = path.relative_to(ROOT).as_posix()
    page = source / "files" / f"{name}.md"
    if path.is_dir():
        body = "".join(f"- `{entry.name}`\n" for entry in sorted(path.iterdir()))
    else:
        body = f"````{path.suffix[1:]}\n{path.read_text('utf-8')}````\n"
    write(page, f"---\nsearch: {{exclude: true}}\nhide: [navigation, toc]\n---\n# {name}\n\n{body}")
    return page


def adapted(page: str, source: Path) -> str:
    folder = (source / page).parent

    def link(found: re.Match[str]) -> str:
        target = (ROOT / page).parent.joinpath(found[0]).resolve()
        if (folder / found[0]).exists() or not target.exists():  # MkDocs reports a broken link.
            return found[0]
        return posixpath.relpath(show(target, source), folder)

    text = LINK.sub(link, (ROOT / page).read_text("utf-8"))
    for pattern, replacement in DIALECT:
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    if folder.name == "reference" and (reference := REFERENCES.get(Path(page).stem)):
        language, address = reference
        note = f"The [{language} API reference](../../{address}) describes every public name."
        text = text.replace("\n", f'\n\n!!! info ""\n    {note}\n', 1)
    return text


def on_config(config: Mapping[str, Any]) -> None:
    """Adds each page that the navigation does not list to the end of its folder's section."""
    sections = {title: entries for item in config["nav"] for title, entries in item.items()}
    for page in pages():
        if json.dumps(page) not in json.dumps(sections):
            sections[SECTIONS[posixpath.dirname(page)]].append(page)


def on_pre_build(config: Mapping[str, Any]) -> None:
    source = Path(config["docs_dir"])
    shutil.copytree(ROOT / "docs", source / "docs", dirs_exist_ok=True)
    for page in ["README.md", "CHANGELOG.md"]:
        shutil.copy(ROOT / page, source)
    for page in pages():
        write(source / page, adapted(page, source))
    for file in source.glob("api/js/**/*.md"):  # The type of a nested array is not a link.
        write(file, file.read_text("utf-8").replace(")[][]", r")\[\]\[\]"))
    write(source / "api/python.md", "# Python API reference\n\n::: wayfield\n")


def doxygen_names(tags: Path) -> Iterator[tuple[str, str]]:
    """The name and the address of each page and member in a tag file."""
    for compound in ElementTree.parse(tags).getroot():
        title = compound.findtext("title", "") or compound.findtext("name", "")
        yield title, compound.findtext("filename", "")
        scope = f"{title}::" if compound.get("kind") in ("class", "struct") else ""
        for member in compound.iter("member"):
            address = f"{member.findtext('anchorfile')}#{member.findtext('anchor')}"
            yield scope + member.findtext("name", ""), address


def on_post_build(config: Mapping[str, Any]) -> None:
    """Adds the names in Doxygen's pages to the site's search, which knows only Markdown."""
    site = Path(config["site_dir"])
    index = json.loads((site / "search/search_index.json").read_text("utf-8"))
    for folder in ["c", "cpp"]:
        text = f"{REFERENCES[folder][0]} API reference"
        names = dict(doxygen_names(site / "api" / folder / "tags.xml"))
        for name in sorted(names, key=lambda name: names[name]):  # A page must precede its parts.
            if not name.endswith(("operator=", "operator==")):
                title = f"{name.removeprefix('wayfield::')} ({REFERENCES[folder][0]})"
                entry = {"location": f"api/{folder}/{names[name]}", "title": title, "text": text}
                index["docs"].append({**entry, "boost": 0.1})  # The manual comes first.
    write(site / "search/search_index.json", json.dumps(index))
