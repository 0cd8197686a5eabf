"""Every finding code, collected from the modules whose names end in `_codes`."""

import pkgutil
from importlib import import_module

from madminute import findings
from madminute.findings.problem import FindingCode

CODES = {
    value.code: value
    for module in pkgutil.iter_modules(findings.__path__)
    if module.name.endswith("_codes")
    for value in vars(import_module(f"{findings.__name__}.{module.name}")).values()
    if isinstance(value, FindingCode)
}
