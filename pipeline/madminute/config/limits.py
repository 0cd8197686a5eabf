"""The largest inputs that are accepted. Each is far above any real book."""

MAX_WEAPONS = 100_000
MAX_FILE_BYTES = 100 * 10**6
MAX_UNPACKED_BYTES = 400 * 10**6
MAX_CHAPTER_BYTES = 2 * 10**6
MAX_CELL_CHARACTERS = 32_767
# Non-empty rows in one worksheet or file.
MAX_ROWS = 200_000
# Lines in a text file, including blank lines.
MAX_LINES = 2_000_000
# Excel's column limit.
MAX_COLUMNS = 16_384
# From A1 to the last filled row and column.
MAX_SHEET_CELLS = 12_000_000
# These limits keep one image under 600 MB of memory. Only a baseline JPEG can be decoded at a reduced size.
MAX_JPEG_PIXELS = 250 * 10**6
MAX_IMAGE_PIXELS = 50 * 10**6
MAX_WEBP_PIXELS = 16 * 10**6
MAX_SVG_BYTES = 10 * 10**6
MAX_SVG_ELEMENTS = 100_000
MAX_SVG_DEPTH = 100
# The total for all images embedded in one SVG.
MAX_SVG_PIXELS = 16 * 10**6
# A Word manuscript includes its images.
MAX_MANUSCRIPT_BYTES = 400 * 10**6
