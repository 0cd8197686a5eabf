"""Finding each row's nearest neighbours in a matrix."""

import numpy as np
from numpy.typing import NDArray

_BLOCK_ELEMENTS = 1 << 20
# Standard scores are clipped and scaled to integers whose sums of products are exact in `float32`, so that ties
# resolve in the same way on every processor.
_MAX_STANDARD_SCORE, _STEPS_PER_DEVIATION = 8, 32


def find_nearest_rows(values: NDArray[np.float64], count: int) -> NDArray[np.intp]:
    """Return the indexes of the `count` other rows nearest to each row of `values`, nearest first.

    The distance is Euclidean, with each column scaled by its standard deviation. The lower index wins a tie.
    """
    varying_values = values[:, np.ptp(values, axis=0) > 0]
    scores = (varying_values - varying_values.mean(axis=0)) / varying_values.std(axis=0)
    points = np.rint(scores.clip(-_MAX_STANDARD_SCORE, _MAX_STANDARD_SCORE) * _STEPS_PER_DEVIATION)
    # The product of these two is the squared distance, less a constant for each query row.
    queries = np.column_stack([points, np.ones(len(points))]).astype(np.float32)
    targets = np.vstack([-2 * points.T, (points**2).sum(axis=1)]).astype(np.float32)
    nearest = np.empty((len(points), count), dtype=np.intp)
    block_rows = max(1, _BLOCK_ELEMENTS // len(points))
    for start in range(0, len(points), block_rows):
        distances = queries[start : start + block_rows] @ targets
        offsets = np.arange(len(distances))
        distances[offsets, start + offsets] = np.inf
        for rank in range(count):
            nearest[start + offsets, rank] = indexes = distances.argmin(axis=1)
            distances[offsets, indexes] = np.inf
    return nearest
