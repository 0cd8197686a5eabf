"""Validation of the design settings: theme contrast, font faces, displayed columns and logo."""

from collections.abc import Iterator, Sequence

from madminute.config.contrast import check_theme_contrast
from madminute.config.project import Project, format_path
from madminute.config.settings import SETTINGS_FILE
from madminute.config.themes import ThemeFonts, find_theme_file, load_theme
from madminute.findings import design_codes, output_codes
from madminute.findings.errors import InvalidImageError, MadminuteError
from madminute.findings.finding import Finding, SourceLocation, create_finding
from madminute.findings.messages import format_list, quote_value
from madminute.findings.problem import Problem
from madminute.images.lookup import ImageFinder
from madminute.presentation.table_columns import resolve_columns


def check_design_settings(project: Project, custom_headers: Sequence[str]) -> list[Finding]:
    settings_location = SourceLocation(format_path(project.root / SETTINGS_FILE))
    theme_path = find_theme_file(project, project.settings.theme)
    # Built-in themes pass these checks, so a problem with one comes from an override in the settings.
    theme_location = (
        SourceLocation(format_path(theme_path)) if theme_path.parent == project.themes_directory else settings_location
    )
    theme = load_theme(project, project.settings)
    return [
        *(create_finding(problem, theme_location) for problem in check_theme_contrast(theme)),
        *(create_finding(problem, theme_location) for problem in _check_font_faces(project, theme.fonts)),
        *(create_finding(problem, settings_location) for problem in _check_column_settings(project, custom_headers)),
        *(create_finding(problem, settings_location) for problem in _check_logo(project)),
    ]


def _check_column_settings(project: Project, custom_headers: Sequence[str]) -> Iterator[Problem]:
    headers_by_setting = {
        "[book] details": project.settings.book_details,
        "[cards] details": project.settings.cards_details,
        "[sheets] columns": project.settings.sheets_columns,
    }
    for setting, headers in headers_by_setting.items():
        try:
            resolve_columns(headers, custom_headers)
        except MadminuteError as error:
            yield output_codes.BAD_SETTING(reason=error, hint=f"List headers of the weapon table under {setting}.")


def _check_font_faces(project: Project, fonts: ThemeFonts) -> Iterator[Problem]:
    # The built-in text fonts have every face, so Typst is imported only for custom fonts.
    if not project.fonts_directory.is_dir():
        return
    from madminute.renderers.typst.font_faces import find_missing_faces

    for family, faces in find_missing_faces(fonts, project.fonts_directory).items():
        yield design_codes.MISSING_FONT_FACE(family=family, faces=format_list(faces))


def _check_logo(project: Project) -> Iterator[Problem]:
    if not project.settings.logo:
        return
    from madminute.images.preparation import validate_image_file

    try:
        validate_image_file(ImageFinder(project).locate(project.settings.logo))
    except InvalidImageError as error:
        reason = f"logo is {quote_value(project.settings.logo)}, {error}."
        yield output_codes.BAD_SETTING(reason=reason, hint="Name an image inside the project directory.")
