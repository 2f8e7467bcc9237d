"""Shattering, the VC dimension and the growth function."""

from . import definitions, growth, sauer, signs
