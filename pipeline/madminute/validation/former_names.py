"""Checking that each former name identifies exactly one weapon."""

from madminute.findings import row_codes
from madminute.findings.messages import quote_value
from madminute.validation.parsed_rows import ParsedRows


def check_former_names(rows: ParsedRows) -> None:
    if not any(rows.values["formerly"]):
        return
    names = rows.values["name"][: rows.listed_count]
    indexes_by_name = {name.casefold(): index for index, name in enumerate(names) if name}
    indexes_by_former_name: dict[str, int] = {}
    for index, former_names in enumerate(rows.values["formerly"][: rows.listed_count]):
        for former_name in former_names or ():
            name_key = former_name.casefold()
            if name_key in indexes_by_name:
                other_index = indexes_by_name[name_key]
                key, clash = "name", "still the name"
            else:
                other_index = indexes_by_former_name.setdefault(name_key, index)
                key, clash = "formerly", "also a former name"
            if other_index != index:
                location = rows.get_location(other_index, key).format_relative_to(rows.get_location(index, "formerly"))
                problem = row_codes.FORMER_NAME_CLASH(
                    value=quote_value(former_name), conflict=clash, container=location
                )
                rows.report(problem, index, "formerly")
