"""The library of theorems, a package per chapter."""
