"""Finding the rows of a matrix that other rows dominate."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_BLOCK_ROWS = 512


class Dominators(NamedTuple):
    row_index: int
    total_count: int
    listed_indexes: list[int]


def find_dominators(scores: NDArray[np.float64], max_listed: int) -> Iterator[Dominators]:
    """Yield each row of `scores` for which another is no lower in every column and higher in one.

    Up to `max_listed` of those rows are listed, by descending score in the first column, then the second, and so on.
    """
    # In this order a row's dominators all precede the first row that equals it.
    order = np.lexsort(-scores.T[::-1])
    ranks = np.array([np.unique(column, return_inverse=True)[1] for column in scores[order].T], dtype=np.int32)
    differs_from_previous = np.diff(ranks, prepend=-1).any(axis=0)
    first_equal_indexes = np.maximum.accumulate(np.where(differs_from_previous, np.arange(len(order)), 0))
    for start in range(0, len(order), _BLOCK_ROWS):
        end = min(start + _BLOCK_ROWS, len(order))
        # For each row of the block, one bit for each row before `end` that is no lower in any column.
        bitsets = np.full((end - start, (end + 7) // 8), 255, dtype=np.uint8)
        for column in ranks[1:]:
            thresholds, threshold_indexes = np.unique(column[start:end], return_inverse=True)
            bitsets &= np.packbits(column[:end] >= thresholds[:, None], axis=1)[threshold_indexes]
        for index, bitset in enumerate(bitsets, start):
            dominator_indexes = np.flatnonzero(np.unpackbits(bitset)[: first_equal_indexes[index]].view(bool))
            if len(dominator_indexes):
                yield Dominators(
                    int(order[index]), len(dominator_indexes), order[dominator_indexes[:max_listed]].tolist()
                )
