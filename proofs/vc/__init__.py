"""Shattering, the VC dimension and the growth function."""

from . import definitions, dimension, growth, sauer, signs, the_line
