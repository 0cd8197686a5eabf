"""Questions about weapons: `explain`, `attack`, `compare` and `balance`."""
