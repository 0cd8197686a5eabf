"""Declaring, reading and validating the settings in madminute.toml."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from madminute.config.paper_names import PAPER_NAMES
from madminute.config.setting_types import (
    BOOLEAN,
    CHAPTER_FILES,
    COLOUR,
    CURRENCY,
    ENCODING,
    HEADERS,
    LANGUAGE,
    LOADER_CODES,
    MARKDOWN,
    PATHS,
    TEXT,
    TEXT_LIST,
    URLS,
    WARNING_CODES,
    WORKSHEET_NAMES,
    SettingType,
    define_choice_type,
    define_number_type,
)
from madminute.config.toml_files import create_setting_finding, create_settings_error, read_toml_file
from madminute.findings.errors import MadminuteError
from madminute.findings.finding import SourceLocation
from madminute.findings.messages import format_suggestion

SETTINGS_FILE = "madminute.toml"
# These fields control how the sources are read, so they cannot be overridden after loading.
_LOAD_TIME_FIELDS = (
    "sources",
    "libraries",
    "skip",
    "out",
    "encoding",
    "currency",
    "weight_unit",
    "absent_loaders",
    "private_columns",
    "ignore",
    "language",
    "pull",
)
# The single texts that a translated edition looks up in its labels file.
TRANSLATED_SETTINGS = ("title", "subtitle", "credit", "cards_credit", "book_blurb")
_SECTIONS = ("colours", "fonts", "book", "sheets", "cards", "press", "png", "tts", "markdown")


# fmt: off
class Settings(NamedTuple):
    """A field such as `cards_size` is the key `size` under `[cards]`."""

    title: Annotated[str, TEXT, "The book's title."] = "Weapons"
    subtitle: Annotated[str, TEXT, "A line under the title."] = "A source book for Lead and Chrome"
    credit: Annotated[str, TEXT, "Small print for the title page and the catalogue."] = ""
    sources: Annotated[tuple[str, ...], PATHS,
        "What to read. Unset: `raw` if there is one, else the project's directory."] = ()
    libraries: Annotated[tuple[str, ...], PATHS,
        "Shared files or directories. The book takes their rules, and only the weapons that it names."] = ()
    skip: Annotated[tuple[str, ...], WORKSHEET_NAMES, "Worksheets and files to pass over."] = ()
    out: Annotated[str, TEXT, "The output directory."] = "build"
    encoding: Annotated[str, ENCODING, "The encoding of text files that are not UTF-8 or UTF-16. Unset: cp1252."] = ""
    currency: Annotated[str, CURRENCY, "The currency of bare prices."] = ""
    weight_unit: Annotated[str, define_choice_type("kg", "lb"), "The unit of bare weights."] = ""
    absent_loaders: Annotated[tuple[str, ...], LOADER_CODES,
        "Loaders that the book's setting does not have, so that neither the cards nor the reference offer them."] = ()
    private_columns: Annotated[tuple[str, ...], HEADERS, "Custom columns to withhold from every output."] = ()
    ignore: Annotated[tuple[str, ...], WARNING_CODES, "Warnings to switch off."] = ()
    language: Annotated[str, LANGUAGE,
        "The language that the book is written in. `build --language` makes a translated edition."] = "en"
    paper: Annotated[str, define_choice_type(*PAPER_NAMES), "The paper for every PDF."] = "a4"
    units: Annotated[str, define_choice_type("both", "metric", "imperial"),
        "The halves of ranges and weights to print."] = "both"
    theme: Annotated[str, TEXT,
        "The look: `default`, `low-ink`, `dossier`, `chrome`, or a file in the `themes` directory."] = "default"
    logo: Annotated[str, TEXT, "An image for the book and the cards."] = ""
    colours_ink: Annotated[str, COLOUR, "Text."] = ""
    colours_accent: Annotated[str, COLOUR,
        "Headings and highlights. Setting it also colours every type's cards alike."] = ""
    colours_band: Annotated[str, COLOUR, "The band behind card names and table headers."] = ""
    colours_band_text: Annotated[str, COLOUR, "Text on that band."] = ""
    colours_tint: Annotated[str, COLOUR, "Panels and alternate rows."] = ""
    fonts_body: Annotated[str, TEXT, "A family in the project's `fonts` directory, for text."] = ""
    fonts_heading: Annotated[str, TEXT, "The same, for names and headings."] = ""
    book_size: Annotated[str, define_choice_type(*PAPER_NAMES, "a5", "6x9"),
        "The page of the book, the errata and `tables.docx`. Unset: `paper`."] = ""
    book_layout: Annotated[str, define_choice_type("spacious", "compact"),
        "`compact` takes fewer pages: sections run on, in two columns on A4 and Letter."] = "spacious"
    book_cover: Annotated[str, TEXT, "An image for the cover. An upright one fills it."] = ""
    book_cover_title: Annotated[bool, BOOLEAN, "Print the title on that image. Switch off if it has its own."] = True
    book_chapters: Annotated[tuple[str, ...], CHAPTER_FILES,
        "Markdown files to typeset, in order, before the weapons."] = ()
    book_introductions: Annotated[tuple[str, ...], CHAPTER_FILES,
        "Markdown files in which each `# Title` names a section, and heads its introduction."] = ()
    book_appendices: Annotated[tuple[str, ...], CHAPTER_FILES,
        "Markdown files to typeset, in order, after the weapons."] = ()
    book_author: Annotated[str, TEXT, "A name for the cover and the title page."] = ""
    book_credits: Annotated[tuple[str, ...], TEXT_LIST, 'The credits page\'s lines, such as `"Maps: the author"`.'] = ()
    book_blurb: Annotated[str, MARKDOWN, "Markdown for the back cover."] = ""
    book_details: Annotated[tuple[str, ...], HEADERS, "More columns for each stat block, your own included."] = ()
    sheets_columns: Annotated[tuple[str, ...], HEADERS,
        "The columns of the sheets' tables, your own included. Unset: the profile and the Mad Minute."] = ()
    cards_design: Annotated[str, define_choice_type("stats", "illustrated"),
        "The design of the fronts. Unset: `illustrated` if any weapon has an Image, else `stats`."] = ""
    cards_details: Annotated[tuple[str, ...], HEADERS,
        "The columns to print under the large figures, your own included, in place of the usual ones."] = ()
    cards_credit: Annotated[str, TEXT, "A line of small print on every card. Unset: `credit`, if it is short."] = ""
    cards_numbers: Annotated[bool, BOOLEAN, "Number the cards."] = True
    cards_title_card: Annotated[bool, BOOLEAN, "Start the deck with a title card."] = False
    cards_key_card: Annotated[bool, BOOLEAN, "Add a card that explains the others."] = False
    cards_back: Annotated[str, define_choice_type("own", "common"),
        "Each weapon's own numbers on its back, or one design for all."] = "own"
    cards_size: Annotated[str, define_choice_type("poker", "bridge", "tarot"), "The card size."] = "poker"
    cards_layout: Annotated[str, define_choice_type("duplex", "fold"),
        "Backs on the next page, or beside their fronts."] = "duplex"
    cards_flip: Annotated[str, define_choice_type("long-edge", "short-edge"),
        "The edge that the printer turns the sheet on."] = "long-edge"
    cards_fronts_only: Annotated[bool, BOOLEAN, "Leave out the backs."] = False
    cards_crop_marks: Annotated[bool, BOOLEAN, "Draw cutting marks in the margins."] = True
    cards_bleed_mm: Annotated[float, define_number_type(0, 6),
        "Colour beyond the cut. Fewer cards then fit a sheet."] = 0
    cards_offset_x_mm: Annotated[float, define_number_type(-10, 10), "Move the backs to the right."] = 0
    cards_offset_y_mm: Annotated[float, define_number_type(-10, 10), "Move the backs down."] = 0
    press_printer: Annotated[str, define_choice_type("drivethru", "lulu", "ingram"),
        "Whose requirements the book and its cover follow."] = "drivethru"
    press_bleed_mm: Annotated[float, define_number_type(0, 6), "Colour beyond the cut. 3.175 mm is 1/8 in."] = 3.175
    press_bleed_at_spine: Annotated[bool | None, BOOLEAN,
        "Give the book's pages bleed on their bound edge too. Unset: as `printer` requires."] = None
    press_paper_thickness_mm: Annotated[float | None, define_number_type(0.04, 0.4),
        "The thickness of one leaf, to estimate the spine's width. Unset: the printer's formula, or else 0.1."] = None
    press_spine_mm: Annotated[float, define_number_type(0, 100),
        "The spine's width, as your printer gives it. 0: calculated from the page count."] = 0
    press_spine_pages: Annotated[float, define_number_type(0, 10000),
        "The page count that `spine_mm` is for, so that a change in the count is noticed."] = 0
    press_profile: Annotated[str, TEXT, "Your printer's ICC profile. Unset: US web coated (SWOP)."] = ""
    png_printer: Annotated[str, define_choice_type("game-crafter", "makeplayingcards"),
        "Whose size to use."] = "game-crafter"
    tts_base_url: Annotated[str, TEXT, "Where the deck's images will be found."] = ""
    markdown_homebrewery: Annotated[bool, BOOLEAN, "Divide `tables.md` into pages for the Homebrewery."] = False
    pull: Annotated[tuple[tuple[str, str], ...], URLS, "What `madminute pull` fetches, and into which files."] = ()
# fmt: on


def to_dotted_key(field: str) -> str:
    """Convert a field name such as `cards_size` to its TOML key, `cards.size`."""
    section, _, key = field.partition("_")
    return f"{section}.{key}" if section in _SECTIONS else field


def get_setting_type(field: str) -> SettingType:
    value: SettingType = Settings.__annotations__[field].__metadata__[0]
    return value


def override_settings(settings: Settings, overrides: Mapping[str, Any]) -> Settings:
    """Return `settings` with the validated `overrides` applied. A value of None is ignored."""
    for field, raw_value in overrides.items():
        if field in _LOAD_TIME_FIELDS:
            raise MadminuteError(f"{field} cannot be changed once the book is loaded.")
        if field not in Settings._fields:
            raise MadminuteError(f"There is no setting {field}. {format_suggestion(field, Settings._fields)}")
        if raw_value is None:
            continue
        setting_type = get_setting_type(field)
        value = setting_type.parse(raw_value)
        if value is None:
            raise MadminuteError(f"{to_dotted_key(field)} must be {setting_type.description}.")
        settings = settings._replace(**{field: value})
    return settings


def read_settings(path: Path, display_path: str) -> Settings:
    """Read `path`, or raise `MadminuteError` with a finding at `display_path` for every invalid setting."""
    text, table = read_toml_file(path, display_path)
    fields = {to_dotted_key(field): field for field in Settings._fields}
    values, findings = {}, []
    for key, raw_value in _flatten_table(table):
        field = fields.get(key.lower().replace("-", "_").replace("colors", "colours"))
        if field is None:
            reason, hint = f"There is no setting {key}.", _build_unknown_key_hint(key, fields)
        elif (value := get_setting_type(field).parse(raw_value)) is None:
            reason, hint = f"{key} is {raw_value!r}.", f"It must be {get_setting_type(field).description}."
        else:
            values[field] = value
            continue
        findings.append(
            create_setting_finding(SourceLocation(display_path, line=_find_key_line(key, text)), reason, hint)
        )
    if findings:
        raise create_settings_error(*findings)
    return Settings(**values)


def _flatten_table(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        # The keys under [pull] are the user's file names, and not settings.
        if isinstance(value, dict) and (prefix + key).lower() != "pull":
            yield from _flatten_table(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _build_unknown_key_hint(key: str, known_keys: Mapping[str, str]) -> str:
    section, _, name = key.rpartition(".")
    if section and name in known_keys:
        return f"Move {name} to the top of the file, above the first [heading]."
    section_headers = [f"[{known_key.partition('.')[0]}]" for known_key in known_keys if known_key.endswith(f".{name}")]
    if section_headers:
        return f"Put {name} under the heading {' or '.join(section_headers)}."
    return format_suggestion(key, list(known_keys)).strip() or f"The settings are: {', '.join(known_keys)}."


def _find_key_line(key: str, text: str) -> int | None:
    """Return the number of the line in `text` that sets the dotted `key`, or the inline table that contains it."""
    section = ""
    for line_number, line in enumerate(text.splitlines(), 1):
        name = re.sub(r"""[\s"']""", "", line.partition("=")[0].partition("#")[0])
        if name.startswith("["):
            section = name.strip("[]") + "."
            if section == f"{key}.":
                return line_number
        elif name and f"{key}.".startswith(f"{section}{name}."):
            return line_number
    return None
