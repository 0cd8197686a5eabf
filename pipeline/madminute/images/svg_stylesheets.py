"""Parsing an SVG's style sheets into a selector matcher."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2

from madminute.findings.errors import InvalidImageError
from madminute.images.svg_parser import create_complexity_error
from madminute.images.svg_values import Token
from madminute.images.svg_vocabulary import build_unsupported_error

# In a style: a URL other than a fragment, another way to fetch one, or an escape that could hide either.
EXTERNAL_REFERENCE = re.compile(r"""url\((?![\s'"]*#)|@import|image-set\(|\bsrc\(|\\""", re.IGNORECASE)
_IGNORED_AT_RULES = ("charset", "namespace", "font-face", "page", "keyframes", "-webkit-keyframes")
# Media queries are evaluated for a screen with a light colour scheme.
_MEDIA_CONDITIONS = {
    **dict.fromkeys(("", "all", "screen", "onlyscreen", "(prefers-color-scheme:light)"), True),
    **dict.fromkeys(("print", "onlyprint", "(prefers-color-scheme:dark)"), False),
    "(prefers-reduced-motion:reduce)": True,
    "(prefers-reduced-motion:no-preference)": False,
}
_SINGLE_FEATURE_TEST = re.compile(r"\([a-z][\w-]*:.*\)")
_INDEXED_SELECTOR = re.compile(r"[.#]?[\w-]+")
_MAX_SELECTOR_TESTS = 50 * 10**6


class Declaration(NamedTuple):
    name: str
    value: str
    is_important: bool


# Editors repeat one `style` on many elements. The cache saves 40% of the time for an SVG of 3,000 paths.
@lru_cache(maxsize=1024)
def parse_declarations(block: str) -> tuple[Declaration, ...]:
    declarations = []
    for node in tinycss2.parse_blocks_contents(block, skip_comments=True, skip_whitespace=True):
        if node.type == "declaration":
            name = node.name if node.name.startswith("--") else node.lower_name
            declarations.append(Declaration(name, tinycss2.serialize(node.value).strip(), node.important))
        elif node.type != "error":
            raise build_unsupported_error("a nested CSS rule")
    return tuple(declarations)


def build_matcher(root: Element) -> cssselect2.Matcher:
    """Return a matcher for the `style` elements under `root`. Each payload is a tuple of `Declaration`."""
    matcher = cssselect2.Matcher()
    element_count, depth, test_count = sum(1 for _ in root.iter()), _measure_depth(root), 0
    for rule in _iterate_rules(root):
        selector_list = tinycss2.serialize(rule.prelude).strip()
        for selector_text in map(str.strip, selector_list.split(",")):
            if not _INDEXED_SELECTOR.fullmatch(selector_text):
                # Each descendant combinator searches the ancestors again.
                combinator_count = len(selector_text.split()) - 1
                test_count += element_count * math.comb(depth + combinator_count, combinator_count)
        if test_count > _MAX_SELECTOR_TESTS:
            raise create_complexity_error()
        try:
            selectors = cssselect2.compile_selector_list(rule.prelude)
        except (cssselect2.SelectorError, NotImplementedError, SyntaxError):
            raise build_unsupported_error(f"the selector {selector_list}") from None
        declarations = parse_declarations(tinycss2.serialize(rule.content))
        for selector in selectors:
            matcher.add_selector(selector, declarations)
    return matcher


def _measure_depth(element: Element) -> int:
    return max((1 + _measure_depth(child) for child in element), default=0)


def _iterate_rules(root: Element) -> Iterator[Token]:
    for style in root.iter("style"):
        source = "".join(style.itertext())
        if EXTERNAL_REFERENCE.search(source):
            raise InvalidImageError(
                "whose styles refer to a font or another file. Convert its text to paths, or save a PNG"
            )
        if _evaluate_media_query(style.get("media", "")):
            yield from _iterate_active_rules(source)


def _iterate_active_rules(source: str | list[Token]) -> Iterator[Token]:
    for rule in tinycss2.parse_stylesheet(source, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule" and rule.lower_at_keyword not in _IGNORED_AT_RULES:
            condition = tinycss2.serialize(rule.prelude).strip()
            if rule.lower_at_keyword == "media":
                is_active = _evaluate_media_query(condition)
            elif rule.lower_at_keyword == "supports" and _SINGLE_FEATURE_TEST.fullmatch(condition):
                is_active = True
            else:
                raise build_unsupported_error(f"@{rule.at_keyword} {condition}".strip())
            if is_active:
                yield from _iterate_active_rules(rule.content or [])


def _evaluate_media_query(query_list: str) -> bool:
    queries = ["".join(query.split()).split("and") for query in query_list.lower().split(",")]
    try:
        return any(all(_MEDIA_CONDITIONS[condition] for condition in query) for query in queries)
    except KeyError:
        raise build_unsupported_error(f"@media {query_list}") from None
