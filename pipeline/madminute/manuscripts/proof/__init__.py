"""The `proof` operation."""
