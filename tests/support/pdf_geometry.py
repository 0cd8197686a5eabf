"""Text positions on a PDF page. A box is left, bottom, right and top, in points."""

import pypdfium2


def find_text_box(page, search_text):
    """Return the box of the first character of `search_text`."""
    text = page.get_textpage()
    return text.get_charbox(text.search(search_text, match_case=True).get_next()[0])


def find_overlapping_text(page):
    runs = [text_object.get_bounds() for text_object in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT])]

    def is_overlapping(first, second):
        overlap_width = min(first[2], second[2]) - max(first[0], second[0])
        overlap_height = min(first[3], second[3]) - max(first[1], second[1])
        return overlap_width > 0.3 and overlap_height > 0.8

    return [
        (first, second) for index, first in enumerate(runs) for second in runs[:index] if is_overlapping(first, second)
    ]
