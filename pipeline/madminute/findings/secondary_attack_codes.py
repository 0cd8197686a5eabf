"""Findings about weapons that are fitted to other weapons."""

from madminute.findings.problem import FindingCode

# fmt: off
FITTED_TO_ITSELF = FindingCode(
    "error", "fitted-to-itself", "Fitted has {value}, which is this weapon.", "Take it out of Fitted.",
    "A secondary attack is another weapon, with a row of its own.")
AMBIGUOUS_FITTED = FindingCode(
    "warning", "ambiguous-fitted",
    "Fitted has {value}, which is both an accessory and a weapon. It is read as the accessory.",
    "For a secondary attack, delete the accessory's row. To keep both, rename one.",
    "A name under Fitted is looked up among the accessories and sights first, and then among the weapons.")
CIRCULAR_TOTAL = FindingCode(
    "error", "circular-total", "The inherited {column} depends on itself, through Based on and Fitted.",
    "Type this variant's {column}.",
    "An inherited WT or Price includes the fitted weapons, so those cannot inherit it in turn.")
UNFITTED_INTEGRAL = FindingCode(
    "warning", "unfitted-integral", "It is integral, but is fitted to no listed weapon, so it is not printed.",
    "Put its name under its host's Fitted, or take integral out of Features.",
    "An integral weapon has no entry or card. It is printed only as a secondary attack.")
ONLY_INTEGRAL = FindingCode(
    "error", "only-integral", "Every weapon is integral, so the book would list none.",
    "Add the weapons that they are fitted to, or take integral out of Features.",
    "An integral weapon is neither listed nor counted, and a book needs at least one weapon.")
UNPRINTED_INTEGRAL_CELL = FindingCode(
    "warning", "unprinted-integral-cell", "{column} is not printed, because an integral weapon has no entry or card.",
    "Move it to the host's row, or clear the cell.",
    "A secondary attack prints its figures and its Notes, but no Description or Image.")
# fmt: on
