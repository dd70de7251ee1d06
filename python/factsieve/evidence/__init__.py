"""Picking evidence: budgets, the block format, and outlines."""
