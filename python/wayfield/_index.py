from __future__ import annotations

import warnings
from typing import TYPE_CHECKING, Any

from . import _checks, _core
from ._grid import Grid
from ._maps import Map, grid_of
from ._rule_types import RuleKeywords
from ._rules import Rules
from ._stored import Stored
from ._types import File, Progress

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Index(Stored):
    """Data that is computed in advance to make routes faster. It does not change their costs.

    To use an index, make a `Pathfinder` from it. It never changes, so threads may share it.

    Args:
        source: A grid or a map.
        rules: Changes to the source's usual rules.
        threads: The most threads to build it on; 0 is every core.
        progress: Called now and then with the share that is done. An exception ends the work.
        **keywords: Changes to the rules, as `Rules` names them.
    """

    def __init__(
        self,
        source: Grid | Map,
        rules: Rules | None = None,
        *,
        threads: int = 1,
        progress: Progress | None = None,
        **keywords: Unpack[RuleKeywords],
    ) -> None:
        self._take(source, rules, keywords)
        work = _checks.work({"threads": threads, "progress": progress})
        self._index = _core.build_index(self._grid._cells, vars(self._rules), *work)

    @classmethod
    def load(
        cls,
        file: File,
        source: Grid | Map,
        rules: Rules | None = None,
        **keywords: Unpack[RuleKeywords],
    ) -> Index:
        """Reads what `save` or the command wrote for this grid and these rules.

        Raises:
            ValueError: The file is damaged, from another map, or from other rules. It says which.
        """
        index = cls.__new__(cls)
        index._take(source, rules, keywords)
        index._hold(*_core.load_index(_checks.path(file), index._grid._cells, vars(index._rules)))
        return index

    def save(self, file: File) -> None:
        """Writes the index to a file, completely or not at all."""
        self._index.save(_checks.path(file))

    @property
    def grid(self) -> Grid:
        """The grid that it was built for."""
        return self._grid

    @property
    def rules(self) -> Rules:
        """The rules that it was built for."""
        return self._rules

    @property
    def outdated(self) -> bool:
        """True once the grid has been edited. It still helps routes, but cannot be saved."""
        return self._index.outdated

    @property
    def bytes(self) -> int:
        """The memory that it takes; 0 where no index would make routes faster."""
        return self._index.bytes

    def _take(self, source: Grid | Map, rules: Rules | None, keywords: RuleKeywords) -> None:
        self._source = source
        self._grid, usual = grid_of(source)
        self._rules = self._grid._rules(usual, rules, keywords)

    def _hold(self, index: _core.Index, notes: tuple[str, ...]) -> None:
        self._index = index
        for note in notes:
            warnings.warn(note, stacklevel=3)

    def _state(self) -> dict[str, Any]:
        return {"source": self._source, "rules": self._rules, "content": self._index.encode()}

    def _restore(self, state: dict[str, Any]) -> None:
        self._take(state["source"], state["rules"], {})
        self._hold(*_core.parse_index(state["content"], self._grid._cells, vars(self._rules)))

    def __repr__(self) -> str:
        return f"<Index of {self.bytes} bytes{', outdated' if self.outdated else ''}>"
