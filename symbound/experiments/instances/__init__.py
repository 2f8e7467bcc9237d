"""The instances of the library's theorems, a module per chapter."""
