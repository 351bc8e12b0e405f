"""Builds the mascot and the playground. `scripts/make-assets` runs it."""
