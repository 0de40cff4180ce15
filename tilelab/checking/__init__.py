"""Runs an answer to an exercise, and explains what is wrong with it."""
