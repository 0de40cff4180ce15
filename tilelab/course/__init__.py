"""The lessons' content: their exercises and their figures."""
