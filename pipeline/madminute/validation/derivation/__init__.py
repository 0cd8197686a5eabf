"""Applying the rules to each row, and reconciling typed figures with derived ones."""
