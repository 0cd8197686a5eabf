"""Loading the book's chapters, and detecting an author's edits in marked regions."""
