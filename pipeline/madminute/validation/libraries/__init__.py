"""Combining a book's tables with the rows that it takes from its libraries."""
