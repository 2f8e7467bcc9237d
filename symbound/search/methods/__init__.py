"""Lemmas and methods for integers, sums, products and expectations."""
