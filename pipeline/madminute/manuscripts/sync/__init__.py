"""Regenerating the marked regions of manuscripts. The entry point is `manuscripts`."""
