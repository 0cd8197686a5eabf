"""Check, derive and publish weapon tables for Lead and Chrome. Start with `load`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from madminute.version import __version__ as __version__

if TYPE_CHECKING:
    from madminute.analysis.balance_report import BalanceReport
    from madminute.analysis.queries import Explanation
    from madminute.analysis.weapon_comparison import WeaponComparison
    from madminute.api import Book, diff, load
    from madminute.diffing.comparison import Comparison
    from madminute.diffing.records import Difference
    from madminute.findings.errors import DataError, MadminuteError, RefusedAttackError
    from madminute.findings.finding import Finding
    from madminute.manuscripts.proof.proofreader import Proof
    from madminute.rules.attack import Attack

__all__ = [
    "Attack",
    "BalanceReport",
    "Book",
    "Comparison",
    "DataError",
    "Difference",
    "Explanation",
    "Finding",
    "MadminuteError",
    "Proof",
    "RefusedAttackError",
    "WeaponComparison",
    "diff",
    "load",
]

_MODULES_BY_NAME = {
    "Book": "api",
    "diff": "api",
    "load": "api",
    "Comparison": "diffing.comparison",
    "Difference": "diffing.records",
    "Proof": "manuscripts.proof.proofreader",
    "Explanation": "analysis.queries",
    "BalanceReport": "analysis.balance_report",
    "WeaponComparison": "analysis.weapon_comparison",
    "Attack": "rules.attack",
    "RefusedAttackError": "findings.errors",
    "DataError": "findings.errors",
    "MadminuteError": "findings.errors",
    "Finding": "findings.finding",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that `madminute --help` does not wait for pandas."""
    if name not in _MODULES_BY_NAME:
        raise AttributeError(f"module 'madminute' has no attribute {name!r}")
    return getattr(import_module(f"madminute.{_MODULES_BY_NAME[name]}"), name)
