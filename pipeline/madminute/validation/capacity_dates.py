"""Detecting a CAP value, such as 10/20/30, that a spreadsheet program may have converted to a date."""

from madminute.findings import cell_codes
from madminute.validation.parsed_rows import ParsedRows
from madminute_schemas.notation import dates
from madminute_schemas.notation.text import normalize_stat


def report_date_like_capacities(rows: ParsedRows) -> None:
    """Warn of each three-part CAP whose last number is the year of a known date in the same table.

    A spreadsheet program appends the same year to every value that it converts to a date.
    """
    years = {
        header: {dates.parse_two_digit_year(normalize_stat(text)) for text in texts} - {None}
        for header, texts in rows.date_texts.items()
    }
    if not any(years.values()):
        return
    for index, capacity in enumerate(rows.values["cap"]):
        if capacity is None or len(capacity.sizes) != 3:
            continue
        table, row = rows.find_table_row(index)
        text = normalize_stat(table.columns["cap"].cells[row])
        has_warning = dates.has_probable_year_suffix(text)
        if dates.parse_two_digit_year(text) in years.get(table.header_location, ()) and not has_warning:
            rows.report(cell_codes.POSSIBLE_DATE(value=rows.quote_raw_value(index, "cap")), index, "cap")
