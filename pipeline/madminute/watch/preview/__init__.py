"""The live preview: its state, images and HTTP server."""
