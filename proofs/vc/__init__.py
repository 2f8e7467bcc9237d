"""Shattering, the VC dimension and the growth function."""

from . import cited, definitions, dimension, growth, lower_bounds, rectangles, sauer, signs, the_line
