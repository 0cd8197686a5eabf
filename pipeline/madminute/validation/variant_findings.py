"""Removing the findings that a variant duplicates from its base."""

from madminute.findings.finding import Finding
from madminute.validation.parsed_rows import ParsedRows
from madminute_schemas.weapons import COLUMNS, NON_INHERITED_KEYS


def deduplicate_variant_findings(rows: ParsedRows) -> list[Finding]:
    """Return `rows.findings` without duplicates of a base's. A finding on an inherited cell names its source row."""
    findings = []
    for finding in rows.findings:
        index, key = rows.cells_by_finding.get(finding, (None, ""))
        if index is not None and index in rows.variants and not _is_independent_of_base(rows, index, key):
            variant = rows.variants[index]
            is_reported_at_base = (finding.code, variant.base_index, key) in rows.reported_problems
            is_invalid_at_base = key in rows.invalid_keys.get(variant.base_index, ())
            if is_invalid_at_base or (is_reported_at_base and key not in variant.independent_keys):
                continue
            if key in variant.source_rows_by_key:
                source_name = rows.values["name"][rows.get_source_row_index(index, key)]
                finding = finding._replace(
                    hint=f"{COLUMNS[key].header} is inherited from {source_name}. "
                    f"Type a value for this row, or a dash for none. {finding.hint}"
                )
                rows.cells_by_finding[finding] = (index, key)
        findings.append(finding)
    return findings


def _is_independent_of_base(rows: ParsedRows, index: int, key: str) -> bool:
    """Return whether column `key` is never inherited, or has a raw value in row `index`."""
    if key in NON_INHERITED_KEYS:
        return True
    return rows.get_source_row_index(index, key) == index and bool(rows.get_raw_value(index, key).strip())
