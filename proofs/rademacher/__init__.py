"""Rademacher complexity and the uniform bounds that it gives."""

from . import definitions, fundamental, massart, symmetrization, uniform, vc_bounds
