"""Cards: their faces, imposed sheets and images."""
