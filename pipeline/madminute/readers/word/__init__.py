"""Read Word manuscripts for `proof` and `sync`. They are never a source of weapons."""
