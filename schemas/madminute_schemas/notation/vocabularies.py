"""The book's codes, with the words that may be typed for them."""

import re
from collections.abc import Iterable

from madminute_schemas.notation.text import NotationError, normalize_key


class Vocabulary:
    """Codes and their spellings. The first spelling of each is the one that is printed."""

    def __init__(self, spellings: dict[str, str]) -> None:
        self.labels = {code: text.split(", ")[0] for code, text in spellings.items()}
        self.codes_by_spelling = {
            normalize_key(word): code for code, text in spellings.items() for word in (*text.split(", "), code)
        }

    def parse_code(self, text: str) -> str:
        """Return the code for `text`. Unknown `text` is returned unchanged, for the schema to reject."""
        if "?" in text:
            return text
        if code := self.codes_by_spelling.get(normalize_key(text)):
            return code
        # `Handgun (HG)` is read if both halves mean the same.
        halves = {self.codes_by_spelling.get(normalize_key(half)) for half in text.split("(")}
        if len(halves) > 1:
            return text
        return halves.pop() or text

    def parse_codes(self, text: str) -> tuple[str, ...]:
        codes = [self.parse_code(part.strip()) for part in re.split(r"[,;/+&|]| and ", text) if part.strip()]
        if not codes:
            raise NotationError
        known = [code for code in self.labels if code in codes]
        unknown = [word for word in codes if word not in self.labels]
        return (*known, *unknown)

    def find_first_unknown(self, value: str | Iterable[str]) -> str | None:
        """Return the first unknown code in `value`, which is one code or several."""
        codes = [value] if isinstance(value, str) else value
        return next((word for word in codes if word not in self.labels), None)


# Each of these is Type HVY.
MACHINE_GUNS = Vocabulary({
    "LMG": "Light machine gun",
    "MMG": "Medium machine gun",
    "GPMG": "General-purpose machine gun",
    "HMG": "Heavy machine gun",
})  # fmt: skip
TYPES = Vocabulary({
    "HG": "Handgun, pistol, revolver",
    "SMG": "Submachine gun",
    "CAR": "Carbine",
    "RIF": "Rifle",
    "SHG": "Shotgun",
    "HVY": ", ".join(["Heavy weapon", "heavy", "machine gun", "MG", *MACHINE_GUNS.codes_by_spelling]),
    "MZL": "Muzzle-loader",
    "THR": "Thrown weapon, thrown",
    "BOW": "Bow",
    "XBW": "Crossbow",
    "EW": "Energy weapon, energy",
    "MEL": "Melee weapon, melee, mêlée",
})  # fmt: skip
ACTIONS = Vocabulary({
    "SS": "Single-shot",
    "SA": "Single-action",
    "DA": "Double-action",
    "SC": "Self-cocking",
    "LA": "Lever-action, lever",
    "PA": "Pump-action, pump",
    "BA": "Bolt-action, bolt, straight-pull",
    "SL": "Self-loading, semi-automatic, semi-auto, self-loader, self-loading/semi-automatic",
    "AU": "Automatic, auto, full-auto, fully automatic, selective fire",
    "GA": "Gatling",
    "B": "Bludgeoning",
    "C": "Cutting",
    "T": "Thrusting",
    "C/T": "Cutting or thrusting, T/C, cut and thrust",
})  # fmt: skip
RELIABILITY = Vocabulary({"D": "Dangerous", "B": "Bad", "A": "Average", "G": "Good", "X": "Excellent"})
CONCEALMENT = Vocabulary({
    "V": "Vest pocket, vest",
    "P": "Pocket",
    "J": "Jacket",
    "L": "Long coat, coat",
    "N": "Not concealable, no, not",
})  # fmt: skip
AVAILABILITY = Vocabulary({"R": "Rare", "U": "Uncommon", "C": "Common", "E": "Everywhere"})
FEEDS = Vocabulary({
    "box": "Box magazine, magazine, mag, detachable magazine",
    "belt": "Belt, belt-fed, fabric belt, linked belt",
    "clip": "Stripper clips, stripper clip, charger",
    "tube": "Tube magazine, tubular magazine",
    "break": "Break action, break-open",
    "swing-out": "Swing-out cylinder, hand-ejector",
    "top-break": "Top-break cylinder",
    "sliding": "Sliding cylinder",
    "gate": "Loading gate, gate-loaded",
    "muzzle": "Muzzle-loaded, muzzle-loader, muzzle-loading",
    "pan": "Pan magazine",
    "drum": "Drum magazine, snail drum",
    "cell": "Power cell, energy cell",
    "strip": "Feed strip, feed strips, strips",
    "en-bloc": "En-bloc clip, en-bloc clips, Mannlicher clip",
    "single": "Single loading, single-loader, single-shot",
    "disposable": "Disposable, single-use, never reloaded",
})  # fmt: skip
LOADERS = Vocabulary({
    "speed-loader": "speed-loaders",
    "full-moon": "full-moon clips, full-moon clip",
    "half-moon": "half-moon clips, half-moon clip",
    "strip": "Speed Strips, speed strip, strips",
    "pair": "paired shells, pairs",
})  # fmt: skip
FEATURES = Vocabulary({
    "compensator": "compensator, ported, gas porting, muzzle brake",
    "layout": "low-recoil layout",
    "heavy": "heavy for its calibre",
    "light": "light for its calibre",
    "slam-fire": "slam-fire, slam-firing",
    "auto-only": "automatic fire only, automatic only",
    "burst-only": "no full-automatic fire, bursts only",
    "recoilless": "recoilless, recoiless",
    "integral": "integral",
})  # fmt: skip
FIRES_AS = Vocabulary({
    "handgun": "Handgun, pistol, HG",
    "smg": "SMG, submachine gun",
    "carbine": "Carbine, CAR",
    "shotgun": "Shotgun, SHG",
    "rifle": "Rifle, RIF, MG, machine gun, rifle/MG",
    "bow": "Bow",
    "thrown": "Thrown, THR",
    "cannon": "Cannon, GL, grenade launcher, rocket, mortar",
    "missile": "Missile",
})  # fmt: skip
YES_OR_NO = Vocabulary({"yes": "yes, y, true, 1", "no": "no, n, false, 0"})
LETHALITY = Vocabulary({"yes": "Lethal, y, true, 1", "no": "Non-lethal, n, false, 0"})
SIGHTS = Vocabulary({
    "telescopic": "Telescopic sight, telescope, scope",
    "laser": "Laser sight, red-dot, red-dot sight, laser or red-dot sight",
    "cybersight": "Cybersight",
    "cybersight-reticule": "Cybersight with optic reticule",
})  # fmt: skip
OVERRIDABLE_COLUMNS = Vocabulary({
    "PEN": "PEN, penetration",
    "DC": "DC, damage, damage class",
    "ROF": "ROF, rate of fire",
    "ACC": "ACC, accuracy",
    "AV": "AV, availability",
    "Mad Minute": "Mad Minute",
    "WT": "WT, weight",
    "RNG": "RNG, range",
    "CAP": "CAP, capacity",
})  # fmt: skip

Overrides = tuple[tuple[str, str], ...]


def parse_overrides(text: str) -> Overrides:
    """Parse `ROF: stiff trigger; PEN: long barrel` into (header, reason) pairs."""
    reasons: dict[str, str] = {}
    columns: list[str] = []
    for part in filter(None, map(str.strip, re.split("[;\n]", text))):
        headers_text, colon, reason = part.partition(":")
        headers = OVERRIDABLE_COLUMNS.parse_codes(headers_text) if colon else ()
        if headers and all(header in OVERRIDABLE_COLUMNS.labels for header in headers) and reason.strip():
            columns = list(headers)
            reasons |= dict.fromkeys(columns, reason.strip())
        elif columns and not colon:
            reasons |= {column: f"{reasons[column]}; {part}" for column in columns}
        else:
            raise NotationError
    if not reasons:
        raise NotationError
    return tuple(reasons.items())


def format_overrides(overrides: Overrides) -> str:
    return "; ".join(f"{column}: {reason}" for column, reason in overrides)
