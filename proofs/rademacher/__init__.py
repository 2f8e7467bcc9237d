"""Rademacher complexity and the uniform bounds that it gives."""
