"""Findings about combinations of cells in a row, and about derived stats."""

from madminute.findings.problem import FindingCode

# fmt: off
MISSING_VALUE = FindingCode(
    "error", "missing-value", "{column} {state}, but {cause}.", "{hint}",
    "The row cannot be understood without this cell.")
NOT_APPLICABLE = FindingCode(
    "error", "not-applicable", "{column} is {value}, but {cause}.", "{hint}",
    "The cell contradicts another in its row, such as Type, ACT or Feed. One of the two is wrong.")
WEIGHTS_DIFFER = FindingCode(
    "warning", "weights-differ", "WT is {value}, but the two halves are different weights.",
    "Correct one half, or type just one and the other will be filled in.",
    "A typed pair is printed as typed. Rounding is allowed for; a larger gap is probably a slip.")
MISSING_STAT = FindingCode(
    "warning", "missing-stat", "{column} {state}, so it prints as a dash.", "{hint}",
    "Weapons of this type normally have the stat, and there is nothing to work it out from.")
MISSING_FEED = FindingCode(
    "warning", "missing-feed", "No Feed is given, so no Mad Minute can be worked out.", "{hint}",
    "Guns with the same profile can reload very differently, so the feed is never guessed.")
MISSING_FIRES_AS = FindingCode(
    "warning", "missing-fires-as", "Fires as {state}, so there are no range difficulties.",
    "Say in the Fires as column whether it shoots like a handgun, a rifle or something else.",
    "The range and recoil tables have no column for muzzle-loaders or energy weapons.")
CONTRADICTS_RULES = FindingCode(
    "error", "contradicts-rules", "{column} is {raw_value}, but the rules give {derived}. {derivation}",
    "Correct it, or leave it blank to have it worked out. To keep it, put “{column}: "
    "your reason” in the Override column.",
    "A typed PEN, DC, ROF, ACC or Mad Minute must agree with the rules, unless the row says why it does not.")
AVAILABILITY_DIFFERS = FindingCode(
    "warning", "availability-differs", "{column} is {raw_value}, but Produced suggests {derived}. {derivation}",
    "If the law or the setting explains it, put “{column}: your reason” in the Override column.",
    "Availability also depends on legality, so the typed class is kept.")
FAR_FROM_ASSUMED = FindingCode(
    "warning", "far-from-assumed",
    "{column} is {raw_value}, which is far from the {derived} that is assumed. {derivation}",
    "If it is right, put “{column}: your reason” in the Override column.",
    "A typed figure wins over an assumed one, but one that is far from it may be a slip.")
UNLIKELY_FIGURE = FindingCode(
    "warning", "unlikely-figure", "{column} is {value}, which is unlikely for {weapon}: expect {limit}.",
    "Check the figure and the Type. If both are right, put “{column}: your reason” in the Override column.",
    "The figure is outside generous bounds for its type. `madminute copy rules likely` writes them out to change.")
UNLIKELY_CALIBRE = FindingCode(
    "warning", "unlikely-calibre",
    "Your calibre table gives {calibre} {stat}, which is unlikely for {weapon}: expect at most {limit}.",
    "Check the calibre's row. If it is right, run `madminute copy rules likely` and raise the bound.",
    "A project's calibre has a PEN or DC outside generous bounds for a weapon that fires it. It is reported once.")
POSSIBLE_RPM = FindingCode(
    "warning", "possible-rpm", "ROF is {value}, which is so high for {weapon} that it may be RPM, in rounds a minute.",
    "If so, move it to a column headed RPM. If not, put “ROF: your reason” in the Override column.",
    "Automatic ROF is the shots in one Round, which is about a thirtieth of the real cyclic rate.")
UNUSED_OVERRIDE = FindingCode(
    "warning", "unused-override", "The override for {column} is not "
    "needed: {cause}.", "Remove it from the Override cell.",
    "An override that is left behind would hide the next real mistake in that column.")
UNUSED_BURST = FindingCode(
    "warning", "unused-burst", "Burst is {value}, but an ROF of {rof} gives no Controlled Bursts: {cause}.",
    "Type both figures in ROF, such as 2/20, or leave it blank and give RPM. If it has no such bursts, clear Burst.",
    "A gun fires as many Controlled Bursts as its single-shot ROF, and they stop at its automatic ROF. It needs both.")
MISSING_RELOAD = FindingCode(
    "warning", "missing-reload", "No Reload Actions are given, so no Mad Minute can be worked out.",
    "Put the Actions of a whole reload in a column headed Reload Actions, such as “2: drop a bomb down the tube”. "
    "If it is never reloaded, type disposable under Feed.",
    "The rule for muzzle-loading is for flintlock and percussion small arms, so a heavy weapon gives its own time.")
UNKNOWN_BASE = FindingCode(
    "error", "unknown-base", "Based on is {value}, but no weapon has that name.",
    "{suggestion}Type the base's whole name. It may be in any file of the book.",
    "A variant takes its blank cells from the weapon that Based on names.")
RENAMED_BASE = FindingCode(
    "warning", "renamed-base", "Based on is {value}, which is a former name of {name}.", "Change it to {name}.",
    "Based on follows Formerly, so a variant keeps its base when the base is renamed.")
FITTED_CURRENCY = FindingCode(
    "warning", "fitted-currency",
    "Price is not adjusted for {accessory}: its {price} is in another currency than the inherited {total}.",
    "Type this variant's Price, or give what is fitted a price in the same currency.",
    "An inherited Price follows what the variant adds to or removes from Fitted, but there is no exchange rate.")
NEGATIVE_TOTAL = FindingCode(
    "error", "negative-total", "The accessories removed from Fitted exceed the {column} of {base}, which is {value}.",
    "Type this variant's {column}, or correct the base's or the accessory's.",
    "A base's WT and Price include its fitted accessories, so those that a variant removes are subtracted.")
BASED_ON_ITSELF = FindingCode(
    "error", "based-on-itself", "Based on goes round in a loop: {chain}.",
    "Clear Based on in one of these rows, and type that weapon out in full.",
    "A variant may be based on another variant, but the chain must end at a weapon that is typed in full.")
FORMER_NAME_CLASH = FindingCode(
    "warning", "former-name-clash", "Formerly has {value}, which is {conflict} of the weapon at {container}.",
    "Take it out of Formerly. If this weapon is a new version of that one, use Based on instead.",
    "A former name must lead to one weapon. Until it does, `diff` and `proof` take no notice of it.")
UNKNOWN_RULE = FindingCode(
    "error", "unknown-rule", "{value} is not the name of a rule.",
    "{suggestion}`madminute copy rules` writes out every rule with its name.",
    "A house rule changes the number of an existing rule, so its name must match.")
RULES_DISAGREE = FindingCode(
    "error", "rules-disagree", "{reason}", "Change one of the two.",
    "Each house rule makes sense alone, but together they do not.")
# fmt: on
