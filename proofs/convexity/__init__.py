"""Convex, Lipschitz and smooth functions, and their subgradients."""
