"""Language codes. This module does not import Babel, so that an English build can recognise `Name (fr)` without it."""

import re

ENGLISH = "en"
_LANGUAGE_CODE = re.compile(r"([a-z]{2,3})(?:[-_]([a-z]{2}))?", re.IGNORECASE | re.ASCII)
# Babel's two-letter languages, and those of its three-letter ones that are not also English words.
LANGUAGES = frozenset(
    """
    aa ab af ak am an ar as az ba be bg bm bn bo br bs ca ce co cs cu cv cy da de dv dz ee el en eo es et eu fa ff fi
    fo fr fy ga gd gl gn gu gv ha he hi hr hu hy ia id ie ig ii io is it iu ja jv ka ki kk kl km kn ko ks ku kw ky
    la lb lg ln lo lt lu lv mg mi mk ml mn mr ms mt my nb nd ne nl nn no nr nv ny oc om or os pa pl ps pt qu rm rn
    ro ru rw sa sc sd se sg si sk sl sn so sq sr ss st su sv sw ta te tg th ti tk tn to tr ts tt ug uk ur uz ve vi vo
    wa wo xh yi yo za zh zu ast ceb ckb dsb fil gsw haw hsb kok nds scn szl vec yue
    """.split()  # noqa: SIM905
)


def parse_language(text: str) -> str | None:
    """Return `text` as a code such as `fr` or `pt-BR`, or None if it does not name a language."""
    match = _LANGUAGE_CODE.fullmatch(text.strip())
    if match is None or match[1].lower() not in LANGUAGES:
        return None
    return f"{match[1].lower()}-{match[2].upper()}" if match[2] else match[1].lower()


def strip_region(language: str) -> str:
    return language.partition("-")[0]


def list_fallback_languages(language: str) -> list[str]:
    """Return the codes whose text serves `language`, most specific first: `pt-BR`, then `pt`."""
    return list(dict.fromkeys([language, strip_region(language)]))
