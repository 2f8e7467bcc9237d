"""Theorems on the page: one at a time with `show`, or many in a file with `write_report`."""
