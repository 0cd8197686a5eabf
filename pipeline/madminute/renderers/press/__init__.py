"""The press files: the deck, the book's interior and its cover."""
