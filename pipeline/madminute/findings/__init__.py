"""Findings: their record types, codes and messages, and the exceptions that carry them."""
