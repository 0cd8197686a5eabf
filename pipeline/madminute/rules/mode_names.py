"""The ids of the fire modes. This module imports nothing, so that `--help` can list them quickly."""

# In printing order. Each is printed as its label, `fire_mode.` and the id.
MODE_NAMES = ("single", "long-burst", "short-burst", "controlled-burst", "fanning", "slam-fire")
BURST_MODES = ("long-burst", "short-burst", "controlled-burst")
RAPID_MODES = ("fanning", "slam-fire")
