"""Turning annotation into prompts, and replies into answers."""
