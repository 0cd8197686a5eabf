"""Loading the ICC profile that `[press] profile` names."""

import io
from typing import NamedTuple

from PIL import ImageCms

from madminute.config import limits
from madminute.config.project import Project

# Offsets in the ICC header.
_VERSION_OFFSET = 8
_CLASS_AND_COLOUR_SPACE = slice(12, 20)


class InvalidProfileError(Exception):
    """The message is a clause that follows the profile's file name."""


class IccProfile(NamedTuple):
    data: bytes
    description: str
    srgb_to_cmyk: ImageCms.ImageCmsTransform


def read_icc_profile(project: Project, name: str) -> IccProfile:
    path = project.root / name
    if not project.contains_path(path):
        raise InvalidProfileError("which lies outside the project directory")
    if not path.is_file():
        raise InvalidProfileError("but there is no such file")
    if path.stat().st_size > limits.MAX_FILE_BYTES:
        raise InvalidProfileError(f"which is over {limits.MAX_FILE_BYTES // 10**6} MB")
    data = path.read_bytes()
    try:
        return _parse_profile(data, path.stem)
    except (OSError, ImageCms.PyCMSError):
        raise InvalidProfileError("which is damaged, or is not an ICC profile") from None


def _parse_profile(data: bytes, fallback_description: str) -> IccProfile:
    profile = ImageCms.ImageCmsProfile(io.BytesIO(data))
    if data[_CLASS_AND_COLOUR_SPACE] != b"prtrCMYK":
        raise InvalidProfileError("which is not for a CMYK press")
    if data[_VERSION_OFFSET] > 2:
        raise InvalidProfileError(
            f"which is of ICC version {data[_VERSION_OFFSET]}, and PDF/X-1a can hold only version 2"
        )
    transform = ImageCms.buildTransform(
        ImageCms.createProfile("sRGB"),
        profile,
        "RGB",
        "CMYK",
        ImageCms.Intent.RELATIVE_COLORIMETRIC,
        # The transform's one-pixel cache is not thread-safe.
        flags=ImageCms.Flags.BLACKPOINTCOMPENSATION | ImageCms.Flags.NOCACHE,
    )
    return IccProfile(data, ImageCms.getProfileDescription(profile).strip() or fallback_description, transform)
