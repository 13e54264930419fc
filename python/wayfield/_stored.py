"""Pickling. A pickle holds only plain values, which pass a constructor's checks on the way in."""

from typing import Any

#: Format 2 adds keys to some states, and may leave out the rules that were not named. Every state
#: of format 1 is still one of format 2. Format 3 adds volumes, and likewise holds format 2.
#: Format 4 adds the ticks of a route.
FORMAT = 4


class Stored:
    __slots__ = ()

    def _state(self) -> dict[str, Any]:
        """The keywords of `_restore`."""
        return dict(vars(self))

    def _restore(self, state: dict[str, Any]) -> None:
        type(self).__init__(self, **state)

    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        return FORMAT, self._state()

    def __setstate__(self, stored: tuple[int, dict[str, Any]]) -> None:
        name = type(self).__name__
        if not (isinstance(stored, tuple) and len(stored) == 2 and isinstance(stored[0], int)):
            raise ValueError(f"this pickled {name} is damaged")
        if stored[0] > FORMAT:
            raise ValueError(
                f"this pickled {name} has format {stored[0]}, but this version of wayfield reads"
                f" up to format {FORMAT}: upgrade wayfield"
            )
        try:
            self._restore(stored[1])
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            raise ValueError(f"this pickled {name} is damaged: {error}") from error
