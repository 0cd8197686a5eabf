"""Comparing the stats in tables, profiles and stat lists with the book. The entry point is `stat_checker`."""
