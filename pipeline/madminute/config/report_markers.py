"""The markers that identify a report from `compare`, `balance` or `diff`, which is never a source."""

CHECKSUM_PREFIX = b"madminute-checksum:"
# Ends the first cell of each worksheet. Unlike the checksum, it remains when another program saves the workbook.
REPORT_TITLE_SUFFIX = " (madminute report)"
