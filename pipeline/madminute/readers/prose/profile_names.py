"""Select each profile's name from the lines that precede it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from madminute.readers.prose.lines import BOLD_RANK, ProseLine

_PAGE_NUMBER = re.compile(r"\W*(?:(?:page|pp?\.?) ?)?[0-9]{1,3}(?: of [0-9]+)?\W*", re.IGNORECASE)
_MAX_NAME_WORDS = 10


class ProfileName(NamedTuple):
    line: ProseLine
    is_ambiguous: bool


def choose_profile_names(preceding_line_groups: Sequence[Sequence[ProseLine]]) -> list[ProfileName | None]:
    """Return one name per group of lines between consecutive profiles, or None for an empty group."""
    candidate_groups = [_trim_trailing_remarks(preceding_lines) for preceding_lines in preceding_line_groups]
    titles = [_find_last_title(preceding_lines) for preceding_lines in candidate_groups]
    # The ranks that directly precede a profile in this chapter. Titles of these ranks are probably weapon names.
    naming_ranks = {preceding_lines[-1].rank for preceding_lines in candidate_groups if preceding_lines}
    all_have_titles = len(titles) > 1 and all(titles)

    names: list[ProfileName | None] = []
    for index, (preceding_lines, candidates, title) in enumerate(
        zip(preceding_line_groups, candidate_groups, titles, strict=True)
    ):
        if not candidates:
            names.append(ProfileName(preceding_lines[-1], is_ambiguous=True) if preceding_lines else None)
            continue
        last_line = candidates[-1]
        # A title is a section heading if the next profile has no title.
        is_section_title = index + 1 < len(titles) and titles[index + 1] is None
        if last_line is title:
            names.append(ProfileName(last_line, is_ambiguous=False))
        elif title and not is_section_title and _is_caption(last_line):
            names.append(ProfileName(title, is_ambiguous=title.rank not in naming_ranks))
        else:
            title_may_be_name = title and (title.rank in (BOLD_RANK, *naming_ranks) or all_have_titles)
            follows_another_name = _is_caption(last_line) and len(candidates) > 1 and _is_name_candidate(candidates[-2])
            has_remark = any(_is_sentence(line) for line in preceding_lines[len(candidates) :])
            names.append(
                ProfileName(last_line, is_ambiguous=bool(title_may_be_name or follows_another_name or has_remark))
            )
    return names


def _trim_trailing_remarks(preceding_lines: Sequence[ProseLine]) -> Sequence[ProseLine]:
    """Return `preceding_lines` without trailing sentences and page numbers."""
    end = len(preceding_lines)
    while end and not _is_name_candidate(preceding_lines[end - 1]) and preceding_lines[end - 1].rank is None:
        end -= 1
    return preceding_lines[:end]


def _find_last_title(preceding_lines: Sequence[ProseLine]) -> ProseLine | None:
    return next((line for line in reversed(preceding_lines) if line.rank is not None), None)


def _is_name_candidate(line: ProseLine) -> bool:
    return line.rank is None and not _is_sentence(line) and not _PAGE_NUMBER.fullmatch(line.text)


def _is_sentence(line: ProseLine) -> bool:
    """Return whether `line` is long, or has final punctuation and a lowercase word. `Colt Govt.` is no sentence."""
    words = line.text.split()
    is_punctuated = line.text.rstrip("\"”’')").endswith((".", "!", "?", ":"))
    has_lowercase_word = any(word[0].islower() for word in words)
    return len(words) > _MAX_NAME_WORDS or (is_punctuated and has_lowercase_word)


def _is_caption(line: ProseLine) -> bool:
    """Return whether `line` could be a caption under a name, such as `*Gaul, 500*`, a link or `(rare)`."""
    text = line.text
    return line.is_italic_or_link or ", " in text or ": " in text or text.startswith("(") or text.endswith((".", ":"))
