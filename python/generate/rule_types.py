"""Writes wayfield/_rule_types.py from the engine's table of rules. `make python` runs this.

The package takes its rules from that table when it is imported, but editors and type checkers read
only source files. So the file is committed, and changes whenever the table does.
"""

import textwrap
from collections.abc import Iterable
from pathlib import Path

from wayfield import _core

FILE = Path(__file__).parents[1] / "wayfield" / "_rule_types.py"

#: The forms that Python takes for a rule, beyond the type that the engine gives it.
OTHER_FORMS = {
    "moves": 'Literal["any"]',
    "class_costs": "Mapping[int, float]",
    "walk": "WalkTable",
}

TEMPLATE = '''\
"""The type of each rule. python/generate/rule_types.py writes this file, so do not edit it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Any, Literal, TypeAlias, TypedDict

from numpy.typing import ArrayLike

#: A table of grades and costs, as its file, its rows or a dict.
WalkTable: TypeAlias = str | PathLike[str] | ArrayLike | Mapping[float, float]
_FROM_THE_TABLE: Any = None


class RuleKeywords(TypedDict, total=False):
{keywords}

@dataclass(frozen=True, kw_only=True, init=False, repr=False, eq=False)
class RuleFields:
    """The fields of `Rules`, which gives them their defaults."""

{fields}'''


def source_for(table: Iterable[tuple[str, str, str]]) -> str:
    keywords = fields = ""
    for name, kind, meaning in table:
        if name == "walk_table":  # In Python a table is a value of `walk`.
            continue
        kinds = f"{kind} | {OTHER_FORMS[name]}" if name in OTHER_FORMS else kind
        comment = textwrap.fill(meaning, 100, initial_indent="    #: ", subsequent_indent="    #: ")
        keywords += f"    {name}: {kinds}\n"
        fields += f"{comment}\n    {name}: {kinds} = _FROM_THE_TABLE\n"
    return TEMPLATE.format(keywords=keywords, fields=fields)


if __name__ == "__main__":
    source = source_for(_core.describe_rules())
    if source != FILE.read_text("utf-8"):
        FILE.write_text(source, "utf-8")
        print(f"The table of rules has changed, so {FILE} was written again. Commit it.")
