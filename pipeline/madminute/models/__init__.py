"""The finished book as frozen, typed records. `records` declares them, and the sibling modules build them."""
