"""Shattering, the VC dimension and the growth function."""
