"""The source book: its prose, chapters and entries, as data for `typst/book.typ` to lay out."""
