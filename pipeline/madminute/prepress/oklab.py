"""Björn Ottosson's perceptually uniform colour space, Oklab. Lightness ranges from 0 to 1."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

FloatArray = NDArray[np.float64]

_LINEAR_RGB_TO_LMS = np.array(
    [[0.412221, 0.536333, 0.051446], [0.211903, 0.680700, 0.107397], [0.088302, 0.281719, 0.629979]]
)
_LMS_TO_OKLAB = np.array(
    [[0.210454, 0.793618, -0.004072], [1.977998, -2.428592, 0.450594], [0.025904, 0.782772, -0.808676]]
)


def convert_srgb_to_oklab(srgb: ArrayLike, black_level: float = 0) -> FloatArray:
    """The last axis of `srgb` holds the channels. Black is mapped to the linear luminance `black_level`."""
    encoded = np.asarray(srgb, dtype=float)
    linear = np.where(encoded <= 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)
    linear = black_level + (1 - black_level) * linear
    return np.asarray(np.cbrt(linear @ _LINEAR_RGB_TO_LMS.T) @ _LMS_TO_OKLAB.T)
