- id: madminute-check
  name: madminute check
  description: Check the weapon tables of the whole book.
  entry: madminute check
  language: python
  # One file's calibres or rules change what is right in another, so the book is always checked whole.
  pass_filenames: false
  # pre-commit shows a hook no deleted files, and deleting a sheet or a picture can break the book too.
  always_run: true
