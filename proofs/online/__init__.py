"""Online learning: regret against the best fixed choice."""
