"""Trains the models that dowse embeds. docs/training.md describes each stage."""
