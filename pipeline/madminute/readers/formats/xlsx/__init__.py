"""The formatting pass for XLSX workbooks. The entry point is `worksheets.read_xlsx_formatting`."""
