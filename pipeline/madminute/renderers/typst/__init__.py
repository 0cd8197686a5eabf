"""The interface to Typst, which does all measurement, line breaking and pagination."""
