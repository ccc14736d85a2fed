"""Trains Fafnir's network by self-play. scripts/train starts it."""
