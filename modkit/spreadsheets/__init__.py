"""A table as CSV or TSV, out to a spreadsheet and back."""
