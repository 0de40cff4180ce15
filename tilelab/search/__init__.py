"""Distances, paths, sight and connected regions. Each accelerator is a module of its own."""
