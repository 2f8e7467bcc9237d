"""A verifier for the theorems and bounds of learning theory."""
