"""Every chance event of a table, derived from its seed and cuts.

docs/fair-shuffle.md specifies the method. Stored matches replay through it, so it cannot change
without a new format version.
"""

import struct
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from hashlib import sha256
from itertools import count
from typing import TypeVar

T = TypeVar("T")

_WORD_VALUES = 2**32


def digest(text: str) -> str:
    """SHA-256 in hex: a seed's commitment, or a cut's hash."""
    return sha256(text.encode()).hexdigest()


EMPTY_CUT = digest("")


@dataclass(frozen=True, repr=False)
class Chance:
    """A source of independent shuffles, one for each label."""

    key: str

    @classmethod
    def of(cls, seed: str, cut_hashes: Iterable[str] = ()) -> "Chance":
        return cls(digest("|".join([seed, *cut_hashes])))

    def shuffled(self, items: Iterable[T], label: str) -> tuple[T, ...]:
        """Fisher-Yates, from the last item down."""
        result = list(items)
        words = self._words(label)
        for last in range(len(result) - 1, 0, -1):
            other = below(last + 1, words)
            result[last], result[other] = result[other], result[last]
        return tuple(result)

    def _words(self, label: str) -> Iterator[int]:
        for block in count():
            yield from struct.unpack(">8I", sha256(f"{self.key}|{label}|{block}".encode()).digest())


def below(bound: int, words: Iterator[int]) -> int:
    """A number under `bound`. Words past the last whole multiple would favour low numbers."""
    limit = _WORD_VALUES - _WORD_VALUES % bound
    return next(word for word in words if word < limit) % bound
