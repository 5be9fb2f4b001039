"""A run as text: `2,6*14 0,0*3` is two players' inputs for 14 ticks, then none for 3."""

import itertools
from collections.abc import Iterable, Iterator

Inputs = tuple[int, ...]


def written(run: Iterable[Inputs]) -> str:
    stretches = itertools.groupby(run)
    return " ".join(f"{','.join(map(str, inputs))}*{len(list(same))}" for inputs, same in stretches)


def played(text: str) -> Iterator[Inputs]:
    for stretch in text.split():
        inputs, ticks = stretch.split("*")
        yield from itertools.repeat(tuple(map(int, inputs.split(","))), int(ticks))
