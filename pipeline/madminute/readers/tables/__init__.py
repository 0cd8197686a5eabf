"""Extract tables with named columns from grids."""
