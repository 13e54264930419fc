import doctest
import inspect
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import wayfield

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def run(text, name, names):
    test = doctest.DocTestParser().get_doctest(text, names, name, name, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert attempted > 0 and failed == 0


@pytest.mark.parametrize("page", [page for page in PAGES if "```pycon" in page.read_text("utf-8")])
@pytest.mark.filterwarnings("ignore:.*was resampled from")
def test_pages(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    run(re.sub(r"(?m)^```.*$", "", page.read_text("utf-8")), str(page), {})


def test_the_table_of_combinations_is_up_to_date():
    script = [sys.executable, "-B", ROOT / "tests/docs/combinations.py"]
    checked = subprocess.run(script, capture_output=True, text=True, check=False)
    assert checked.returncode == 0, checked.stderr


@pytest.mark.parametrize(
    "function",
    [wayfield.route, wayfield.field, wayfield.corridor, wayfield.network, wayfield.fleet],
)
def test_docstrings(function):
    run(function.__doc__, function.__name__, dict(vars(wayfield)))


@pytest.mark.parametrize("name", wayfield.__all__)
def test_everything_public_is_documented(name):
    public = getattr(wayfield, name)
    assert public.__doc__
    for member, value in vars(public).items():
        if not member.startswith("_") and hasattr(value, "__get__"):
            assert inspect.getdoc(value), member


def test_the_stub_has_the_native_modules_names():
    stub = (ROOT / "python/wayfield/_core.pyi").read_text("utf-8")
    declared = set(re.findall(r"(?m)^(?:def |class )?(\w+)[(:]", stub))
    assert declared == {name for name in vars(wayfield._core) if not name.startswith("_")}
