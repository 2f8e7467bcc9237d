"""Stability and regularised loss minimisation."""
