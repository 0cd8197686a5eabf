"""The game's rules, as pure functions of a weapon and the rule tables."""
