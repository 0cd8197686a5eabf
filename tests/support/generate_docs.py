"""The manual's pages that are generated from the code. Run this file to rewrite them."""

from pathlib import Path

import click

from madminute.cli import main
from madminute.config.settings import Settings, to_dotted_key
from madminute.findings.registry import CODES
from madminute_schemas.equipment import EQUIPMENT_TABLES
from madminute_schemas.rule_tables import ABSENT_LOADERS, RULE_TABLES
from madminute_schemas.weapon_types import WEAPON_TYPES
from madminute_schemas.weapons import COLUMNS, WEAPONS

REFERENCE_DIRECTORY = Path(__file__).parents[2] / "docs" / "reference"


def format_markdown_table(headers, rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in [headers, ["---"] * len(headers), *rows])


def format_column_table(kind):
    rows = (
        [f"`{column.header}`", column.description, column.allowed_values_description, column.aliases]
        for column in kind.columns.values()
    )
    return format_markdown_table(["Header", "Meaning", "Takes", "Other headers"], rows)


def generate_columns_page():
    def format_headers(keys):
        return ", ".join(COLUMNS[key].header for key in COLUMNS if key in keys)

    codes = {}
    for code, kind in WEAPON_TYPES.items():
        codes.setdefault(
            (
                format_headers(kind.required_keys),
                format_headers(kind.expected_keys),
                format_headers(kind.forbidden_keys),
            ),
            [],
        ).append(code)
    yield "# Columns"
    yield "A table is known by its headers, in any order. Every weapon needs `Name` and `Type`."
    yield "Leave `PEN`, `DC`, `ROF` and `Mad Minute` blank to have them worked out."
    yield f"## Weapons\n\n{format_column_table(WEAPONS)}"
    yield "## What each type needs"
    yield format_markdown_table(
        ["Type", "An error if blank", "A warning if blank and not derived", "An error if filled"],
        ([", ".join(types), *needs] for needs, types in codes.items()),
    )
    yield (
        "Firearms also get a warning with no `Feed` (MZL implies `muzzle`), automatics with no `RM`, and MZL and EW "
        "with no `Fires as`. What fires as a cannon or a missile may have no `CAL`, and an HVY with "
        "typed `PEN`, `DC` and `ROF` needs no `CAL` or `ACT`. A variant needs only `Name` and `Based on`."
    )
    for kind in (RULE_TABLES[-1], *EQUIPMENT_TABLES, *RULE_TABLES[:-1], ABSENT_LOADERS):
        title = kind.name.capitalize() if kind in (RULE_TABLES[-1], *EQUIPMENT_TABLES) else f"House rules: {kind.name}"
        yield f"## {title}\n\n{format_column_table(kind)}"


def generate_findings_page():
    yield "# Findings"
    yield (
        "An error stops a build, and a warning does not. `madminute codes CODE` prints an explanation. "
        "A warning can be switched off with `ignore` in the [settings](settings.md)."
    )
    yield format_markdown_table(
        ["Code", "Severity", "Meaning"], ([f"`{k.code}`", k.severity, k.explanation] for k in CODES.values())
    )


def generate_settings_page():
    def format_row(field):
        value, meaning = Settings.__annotations__[field].__metadata__
        default = Settings._field_defaults[field]
        formatted_default = f'`"{default}"`' if isinstance(default, str) else f"`{str(default).lower()}`"
        return [
            f"`{to_dotted_key(field)}`",
            meaning,
            value.description,
            "" if default in ("", (), None) else formatted_default,
        ]

    yield "# Settings"
    yield (
        "`madminute.toml` marks a project's directory, which also holds `rules`, `templates` and `fonts`. "
        "With no such file, the project is the current directory if the book is inside it, or else the book's own."
    )
    yield 'Every setting is optional. `cards.size` is written as `size = "tarot"` under a line `[cards]`.'
    yield format_markdown_table(["Setting", "Meaning", "Takes", "Default"], map(format_row, Settings._fields))
    yield "Colours and fonts that are not set come from the theme."


def generate_commands_page(command=main, parent=None, name="madminute"):
    context = click.Context(command, parent, name, terminal_width=100, **command.context_settings)
    yield f"## {context.command_path}" if parent else "# Commands"
    yield f"```text\n{command.get_help(context)}\n```"
    for subcommand_name, subcommand in getattr(command, "commands", {}).items():
        yield from generate_commands_page(subcommand, context, subcommand_name)


def generate_pages():
    notice = "<!-- Generated from the code by `make docs`. -->"
    generators = (generate_columns_page, generate_findings_page, generate_settings_page, generate_commands_page)
    return {
        REFERENCE_DIRECTORY / (generate.__name__.split("_")[1] + ".md"): "\n\n".join([notice, *generate()]) + "\n"
        for generate in generators
    }


if __name__ == "__main__":
    for path, text in generate_pages().items():
        path.write_text(text, encoding="utf-8")
