"""The catalogue's record types, from which `weapons.json` and its schema are generated.

A field that is added to an exported record needs a default, so that older exports can still be read.
"""
