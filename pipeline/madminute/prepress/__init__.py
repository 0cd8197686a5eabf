"""Conversion of Typst's PDFs to PDF/X-1a.

The conversion operates on finished pages, so it applies to any template. A page is parsed into graphics objects. Solid
colours and opaque images are converted to CMYK, and every other object is rasterized.
"""
