"""Finding a manuscript's profile lines."""

import re
from collections.abc import Iterator
from itertools import groupby

from madminute.chapters.printed_stats.headers import UNLABELLED_STATS, HeaderIndex
from madminute.chapters.printed_stats.labelled_stats import is_labelled_profile
from madminute.chapters.printed_stats.manuscript_parser import ParsedManuscript
from madminute.chapters.printed_stats.printed_weapon import PrintedStat, PrintedWeapon
from madminute.chapters.weapon_names import WeaponNameIndex
from madminute.findings.finding import Finding, SourceLocation, create_finding
from madminute.presentation.table_columns import TableColumn
from madminute.readers.prose.profile_names import ProfileName, choose_profile_names
from madminute.readers.prose.profiles import Profile, create_stat_count_problem, insert_blank_rm, iter_profiles
from madminute.readers.prose.stat_lines import BULLET_PATTERN, is_profile_like, is_weapon_type, join_wrapped_profiles
from madminute_schemas.weapons import COLUMNS, PROFILE_KEYS

_COLUMNS = [TableColumn(COLUMNS[key].header, key) for key in PROFILE_KEYS]
_NAME_THEN_TYPE = re.compile(r"(?P<name>.{1,200}?)[\s:.,–—-]+(?P<type>[A-Z]{2,3})")


def iter_printed_profiles(
    manuscript: ParsedManuscript,
    name_index: WeaponNameIndex,
    headers: HeaderIndex,
    table_row_locations: set[SourceLocation],
) -> Iterator[PrintedWeapon | Finding]:
    """Yield each profile, or a finding if it is unparseable. Rows at `table_row_locations` were already checked."""
    # One of a table's cells may hold a whole profile.
    bulleted_numbers = {line.number for line in manuscript.lines if BULLET_PATTERN.search(line.text)}
    lines = [
        line
        for line in manuscript.lines
        if line.number in bulleted_numbers or manuscript.locate_line(line.number) not in table_row_locations
    ]
    lines = [line for line in lines if not is_labelled_profile(line.text, headers)]
    lines = list(join_wrapped_profiles(lines))
    profiles = [_split_run_in_name(profile) for profile in iter_profiles(lines, is_markdown=manuscript.is_markdown)]
    likely_names = choose_profile_names(
        [[] if profile.inline_name else profile.preceding_lines for profile in profiles]
    )
    for profile, likely_name in zip(profiles, likely_names, strict=True):
        if profile.line.is_struck:
            continue
        name, location = (
            _resolve_profile_name(profile, likely_name, name_index),
            manuscript.locate_line(profile.line.number),
        )
        stats = insert_blank_rm(profile.stats)
        if len(stats) != len(PROFILE_KEYS):
            yield create_finding(create_stat_count_problem(len(stats)), location, name or None)
            continue
        printed_stats = [PrintedStat(column, text, location) for column, text in zip(_COLUMNS, stats, strict=True)]
        weapon = name_index.find_by_any_name(name)
        # Only an automatic's profile has to print its RM.
        if len(profile.stats) < len(PROFILE_KEYS) and not (weapon and weapon.automatic):
            del printed_stats[PROFILE_KEYS.index("rm")]
        yield PrintedWeapon(name, location, printed_stats)

    profile_numbers = {profile.line.number for profile in profiles}
    for number, parts in groupby(lines, key=lambda line: line.number):
        if number not in profile_numbers and is_profile_like(" ".join(part.text for part in parts)):
            yield create_finding(UNLABELLED_STATS, manuscript.locate_line(number))


def _split_run_in_name(profile: Profile) -> Profile:
    """Move a name that precedes the first stat, as in `Luger: HG • SL`, to `profile.inline_name`."""
    first_stat = profile.stats[0]
    match = _NAME_THEN_TYPE.fullmatch(first_stat)
    if profile.inline_name or is_weapon_type(first_stat) or not match or not is_weapon_type(match["type"]):
        return profile
    name = ProfileName(profile.line._replace(text=match["name"]), is_ambiguous=False)
    return profile._replace(stats=[match["type"], *profile.stats[1:]], inline_name=name)


def _resolve_profile_name(profile: Profile, likely_name: ProfileName | None, names: WeaponNameIndex) -> str:
    """Return the weapon name for `profile`. If `likely_name` is ambiguous, prefer the nearest line in `names`."""
    if profile.inline_name:
        return profile.inline_name.line.text
    if likely_name is None:
        return ""
    candidates = [profile.preceding_lines[-1], likely_name.line]
    if likely_name.is_ambiguous:
        candidates += reversed(profile.preceding_lines)
    return next((line.text for line in candidates if names.find_by_any_name(line.text)), likely_name.line.text)
