"""Read any source into text cells with source locations. No game rules are applied here."""
