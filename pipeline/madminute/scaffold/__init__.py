"""Writing the files that a project starts from: `init` and `copy`."""
