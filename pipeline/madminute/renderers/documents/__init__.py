"""PDFs that flow from page to page: the sheets, the referee's reference and a project's own."""
