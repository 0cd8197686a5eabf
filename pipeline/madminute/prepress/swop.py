"""A model of US web coated (SWOP) printing, for projects with no ICC profile.

A printed colour is the area-weighted mean, in Oklab, of the 16 overprints of four inks (the Neugebauer model). The
constants were fitted to Ghostscript's SWOP profile, with a mean error of 0.007.
"""

import itertools
from functools import cache

import numpy as np
from PIL import ImageFilter

from madminute.prepress.oklab import FloatArray, convert_srgb_to_oklab

# fmt: off
# Indexed by whether there is cyan, magenta, yellow and black. Each line is an overlap without black, then with it.
_NEUGEBAUER_PRIMARIES = np.array([
    (1.000,  0.000,  0.000), (0.336,  0.002, -0.004),  # paper
    (0.938, -0.043,  0.193), (0.318, -0.011,  0.037),  # yellow
    (0.617,  0.233, -0.025), (0.261,  0.057, -0.005),  # magenta
    (0.605,  0.195,  0.094), (0.262,  0.037,  0.019),  # red
    (0.669, -0.149, -0.136), (0.284, -0.033, -0.031),  # cyan
    (0.618, -0.172,  0.070), (0.278, -0.044,  0.014),  # green
    (0.415,  0.026, -0.136), (0.224,  0.023, -0.033),  # blue
    (0.382,  0.017, -0.002), (0.224,  0.000,  0.002),  # all three
])
# fmt: on
# The midtone dot gain of each ink.
_DOT_GAINS = np.array([0.18, 0.12, 0.26, -0.08])
# The reflectance of the darkest printable colour, for black point compensation.
_BLACK_LEVEL = 0.017
# A penalty on CMY makes greys use black ink, which keeps them neutral and the total ink low.
_INK_PENALTIES = np.array([5e-5, 5e-5, 5e-5, 0])
# For an out-of-gamut colour, an error in lightness costs less than an error in hue.
_ERROR_WEIGHTS = np.array([0.5, 1, 1])
_TABLE_SIZE, _ITERATION_COUNT, _DAMPING = 21, 14, 1e-3


def predict_printed_colour(inks: FloatArray) -> FloatArray:
    """Return the Oklab colour of each CMYK row of `inks`, whose values range from 0 to 1."""
    coverage = inks + _DOT_GAINS * inks * (1 - inks)
    cyan, magenta, yellow, black = (np.array([1 - fraction, fraction]) for fraction in coverage.T)
    area_fractions = (cyan[:, None] * magenta).reshape(4, 1, -1) * (yellow[:, None] * black).reshape(4, -1)
    return np.asarray(np.einsum("pn,pc->cn", area_fractions.reshape(16, -1), _NEUGEBAUER_PRIMARIES).T)


def compute_black_tint(lightness: float) -> float:
    """Return the tint of black ink that prints with the Oklab `lightness`."""
    ramp = np.zeros((21, 4))
    ramp[:, 3] = np.linspace(1, 0, len(ramp))
    return float(np.interp(lightness, predict_printed_colour(ramp)[:, 0], ramp[:, 3]))


# Solving the table takes 0.2 s of CPU time.
@cache
def build_separation_table() -> ImageFilter.Color3DLUT:
    """Return a Pillow filter that converts sRGB to CMYK."""
    steps = np.linspace(0, 1, _TABLE_SIZE)
    srgb = np.array([(red, green, blue) for blue, green, red in itertools.product(steps, repeat=3)])
    inks = _solve_ink_values(srgb).astype(np.float32)
    return ImageFilter.Color3DLUT(_TABLE_SIZE, inks, channels=4, target_mode="CMYK")


def _solve_ink_values(srgb: FloatArray) -> FloatArray:
    """Return the CMYK values nearest to `srgb`, by damped Gauss-Newton iteration constrained to [0, 1]."""
    target = convert_srgb_to_oklab(srgb, _BLACK_LEVEL)
    max_channel = srgb.max(axis=1, keepdims=True)
    inks = np.hstack([max_channel - srgb, 1 - max_channel])
    epsilon = 1e-4
    for _ in range(_ITERATION_COUNT):
        colour = predict_printed_colour(inks)
        perturbed = np.stack([predict_printed_colour(inks + epsilon * ink) for ink in np.eye(4)], axis=1)
        jacobian = (perturbed - colour[:, None]) / epsilon * _ERROR_WEIGHTS
        residual = (target - colour) * _ERROR_WEIGHTS
        descent = (jacobian @ residual[..., None])[..., 0] - _INK_PENALTIES
        is_free = np.where(descent > 0, inks < 1, inks > 0)
        jacobian *= is_free[..., None]
        hessian = jacobian @ jacobian.transpose(0, 2, 1) + _DAMPING * np.eye(4)
        step = np.linalg.solve(hessian, (descent * is_free)[..., None])[..., 0]
        inks = np.clip(inks + step, 0, 1)
    return inks
