"""madminute's own version, which is declared here alone."""

__version__ = "0.3.0"
