"""One module for each lesson, with its EXERCISES by number.

A failed check prints the parameter names of the exercise's `run`, or else of its solution. So those
parameters are named as in the lesson's notebook.
"""
