"""The pandera schemas.

`weapons`, `plausibility`, `equipment` and `rule_tables` define the checks. `schema_builder` builds a schema from
columns and checks, `dataframes` builds its input, and `failures` runs it.
"""

import os

# pandera takes its settings from the environment as it loads. They could switch validation off, and a misspelt one
# stops the import, so they are removed during the import.
_settings = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("PANDERA_")}
try:
    from pandera.config import set_config
finally:
    os.environ.update(_settings)

# For a program that loaded pandera first. The backend can only be chosen for the whole process, and the checks are
# written for pandas. `collect_failures` sets the other options for each run.
set_config(use_narwhals_backend=False)
