"""Checking and updating the manuscripts that quote a book's stats."""
