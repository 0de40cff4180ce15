"""One module for each lesson, with its EXERCISES by number."""
