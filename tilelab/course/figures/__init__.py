"""Figures whose drawing code teaches nothing."""
