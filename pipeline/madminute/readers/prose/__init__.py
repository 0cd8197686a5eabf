"""Read weapon profiles (a name and a stat line) from prose. The entry point is `profiles.read_profiles`."""
