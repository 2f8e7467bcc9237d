"""Reads the derivations in LaTeX and Markdown documents, and judges each step."""
