"""Generated projects that use the compact layout, chapters, a library and translations."""

import json
import random

from books import HEADERS, generate_prose, generate_rows, write_prose_book, write_table

WEAPONS_PER_HEADING, WEAPONS_PER_CHAPTER = 10, 50


def write_compact_project(directory, weapon_count, seed):
    write_prose_book(directory / "raw/book.csv", weapon_count, seed)
    (directory / "madminute.toml").write_text('[book]\nlayout = "compact"\n')


def write_manuscript_project(directory, weapon_count, seed):
    """Write chapters with a paragraph for each weapon, and Descriptions with a live figure and a link."""
    rng, rows = random.Random(seed), list(generate_rows(weapon_count, seed))
    names = [row[0] for row in rows]
    rows = [[*row, f"It weighs {{WT}}, and is often sold with the [[{rng.choice(names)}]]."] for row in rows]
    write_table(directory / "raw/book.csv", [[*HEADERS, "Description"], *rows])
    _write_chapter_settings(directory, _write_chapters(directory, names, WEAPONS_PER_HEADING, rng, ".md"))


def write_library_project(directory, weapon_count, seed):
    """Write a library of twice `weapon_count`, and a book that is half repriced reprints and half variants."""
    library_size = 2 * weapon_count
    write_prose_book(directory / "library/raw/book.csv", library_size, seed)
    names = random.Random(seed).sample([row[0] for row in generate_rows(library_size, seed)], weapon_count)
    rows = [
        [f"{name} Deluxe", name, f"${index + 100}", "X"] if index % 2 else [name, "", f"${index + 100}", ""]
        for index, name in enumerate(names)
    ]
    write_table(directory / "raw/book.csv", [["Name", "Based on", "Price", "REL"], *rows])
    (directory / "madminute.toml").write_text('libraries = ["library"]\n')


def write_translated_project(directory, weapon_count, seed):
    """Write a book whose cells, sections and chapters all have a French translation, of generated English words."""
    rng, rows = random.Random(seed), list(generate_rows(weapon_count, seed))
    names, sections = [row[0] for row in rows], dict.fromkeys(row[HEADERS.index("Section")] for row in rows)
    for row in rows:
        notes = row[HEADERS.index("Notes")]
        row += [generate_prose(rng, 30), f"{row[0]} bis", notes and f"Voilà. {notes}", generate_prose(rng, 30)]
    headers = [*HEADERS, "Description", "Name (fr)", "Notes (fr)", "Description (fr)"]
    write_table(directory / "raw/book.csv", [headers, *rows])
    labels = [["text", original, f"Armes {original}"] for original in ("Arsenal", *sections)]
    write_table(directory / "labels/fr.csv", [["Label", "Original", "Text"], *labels])
    _write_chapters(directory, names, 1, rng, ".fr.md")
    _write_chapter_settings(directory, _write_chapters(directory, names, 1, rng, ".md"))


def _write_chapter_settings(directory, paths):
    (directory / "madminute.toml").write_text(f'title = "Arsenal"\n[book]\nchapters = {json.dumps(paths)}\n')


def _write_chapters(directory, names, paragraphs_per_heading, rng, suffix):
    """Write chapters whose count is in proportion to `names`, and return their paths relative to `directory`."""
    (directory / "chapters").mkdir(exist_ok=True)
    paths, heading_indexes = [], range(0, len(names), WEAPONS_PER_HEADING)
    for start in range(0, len(names), WEAPONS_PER_CHAPTER):
        blocks = [f"# Chapter {len(paths) + 1}"]
        for index in range(start, min(start + WEAPONS_PER_CHAPTER, len(names)), WEAPONS_PER_HEADING):
            group = names[index : index + paragraphs_per_heading]
            blocks.append(f"## Topic {index}")
            blocks += (_generate_paragraph(rng, name, rng.choice(names)) for name in group)
            blocks.append(f"See [](#topic-{rng.choice(heading_indexes)}).^[{generate_prose(rng, 10)}]")
        filters = " ".join(f'name="{name}"' for name in names[start : start + 5])
        blocks.append(f"<!-- madminute: table {filters} -->\n<!-- /madminute -->")
        paths.append(f"chapters/{len(paths) + 1}{suffix}")
        (directory / paths[-1]).write_text("\n\n".join(blocks) + "\n", encoding="utf-8")
    return paths


def _generate_paragraph(rng, name, other_name):
    """Return about 50 words, with two links and three live figures."""
    anchor = name.lower().replace(" ", "-")
    return (
        f"The [](#{anchor}) has DC {{{name}: DC}} and weighs {{{name}: WT}}. {generate_prose(rng, 30)} "
        f"The [[{other_name}]] costs {{{other_name}: Price}}."
    )
