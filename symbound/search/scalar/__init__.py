"""Inequalities between real numbers, with exponentials, logarithms, roots and powers."""
