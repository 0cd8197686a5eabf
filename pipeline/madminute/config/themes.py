"""Loading a built-in or custom theme, and applying the settings that override it."""

from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

import madminute_templates
from madminute.config.project import Project, format_path
from madminute.config.settings import SETTINGS_FILE, Settings
from madminute.config.toml_files import create_setting_finding, read_toml_file
from madminute.findings.errors import MadminuteError
from madminute.findings.finding import SourceLocation
from madminute.findings.messages import format_suggestion
from madminute_schemas.notation.text import normalize_key
from madminute_schemas.notation.vocabularies import TYPES

BUILT_IN_THEMES_DIRECTORY = Path(madminute_templates.__file__).parent / "themes"
Colour = Annotated[str, msgspec.Meta(pattern="^#[0-9a-fA-F]{6}$")]


class ThemeFonts(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    body: str
    heading: str
    label: str
    prose: str


class Theme(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`themes/default.toml` documents each field."""

    ornament: Literal["plain", "dossier", "chrome"]
    filled: bool
    page: Colour
    ink: Colour
    muted: Colour
    hairline: Colour
    accent: Colour
    band: Colour
    band_text: Colour
    tint: Colour
    fonts: ThemeFonts
    types: dict[str, Colour]


def list_theme_files(project: Project) -> dict[str, Path]:
    """Map each theme name to its file. A project's theme overrides a built-in theme of the same name."""
    paths = [*sorted(BUILT_IN_THEMES_DIRECTORY.glob("*.toml")), *sorted(project.themes_directory.glob("[!.~]*.toml"))]
    return {path.stem.lower(): path for path in paths}


def find_theme_file(project: Project, name: str) -> Path:
    paths_by_name = list_theme_files(project)
    requested_key = normalize_key(Path(name).name.removesuffix(".toml"))
    for theme_name, path in paths_by_name.items():
        if normalize_key(theme_name) == requested_key:
            return path
    suggestion = format_suggestion(name, list(paths_by_name))
    hint = f"{suggestion}Choose from: {', '.join(paths_by_name)}. Your own go in the themes directory."
    raise _create_theme_error(project.root / SETTINGS_FILE, f"There is no theme “{name}”.", hint)


def load_theme(project: Project, settings: Settings) -> Theme:
    """Merge the default theme, the file that `settings.theme` names, and the colour and font settings."""
    path = find_theme_file(project, settings.theme)
    fields = _merge_theme_fields(_read_theme_file(BUILT_IN_THEMES_DIRECTORY / "default.toml"), _read_theme_file(path))
    try:
        theme = msgspec.convert(_merge_theme_fields(fields, _extract_theme_overrides(settings)), Theme)
    except msgspec.ValidationError as error:
        hint = 'A colour is written like "#8a2b1d". `madminute copy theme default` writes out every name.'
        raise _create_theme_error(path, f"This theme cannot be used. {str(error).replace('$.', '')}.", hint) from None
    if unknown_types := sorted(theme.types.keys() - TYPES.labels.keys()):
        raise _create_theme_error(
            path, f"{unknown_types[0]} is not a type of weapon.", f"Use one of: {', '.join(TYPES.labels)}."
        )
    return theme


def load_default_theme() -> Theme:
    return msgspec.convert(_read_theme_file(BUILT_IN_THEMES_DIRECTORY / "default.toml"), Theme)


def _extract_theme_overrides(settings: Settings) -> dict[str, Any]:
    colours = {
        "ink": settings.colours_ink,
        "accent": settings.colours_accent,
        "band": settings.colours_band,
        "band_text": settings.colours_band_text,
        "tint": settings.colours_tint,
    }
    # `fonts_body` applies to every role except headings.
    fonts = {"heading": settings.fonts_heading, **dict.fromkeys(("body", "label", "prose"), settings.fonts_body)}
    return {
        **{name: colour for name, colour in colours.items() if colour},
        "fonts": {role: family for role, family in fonts.items() if family},
        "types": dict.fromkeys(TYPES.labels, settings.colours_accent) if settings.colours_accent else {},
    }


def _merge_theme_fields(base_fields: dict[str, Any], overrides: dict[str, Any]) -> dict[str, Any]:
    merged = base_fields | overrides
    for name in base_fields.keys() & overrides.keys():
        if isinstance(base_fields[name], dict) and isinstance(overrides[name], dict):
            merged[name] = base_fields[name] | overrides[name]
    return merged


def _read_theme_file(path: Path) -> dict[str, Any]:
    _, table = read_toml_file(path, format_path(path))
    return table


def _create_theme_error(path: Path, reason: str, hint: str) -> MadminuteError:
    finding = create_setting_finding(SourceLocation(format_path(path)), reason, hint)
    return MadminuteError("The theme has a mistake.", [finding])
