"""What is said about each weapon and table, and in which words. Renderers only lay it out."""
