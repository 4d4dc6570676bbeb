"""Reads text, files and Python objects into a checked `Problem`."""

from stepwise.reading.problems.problem_files import problem_file_settings, read_problem_file
from stepwise.reading.problems.reader import data_argument, read_problem

__all__ = ["data_argument", "problem_file_settings", "read_problem", "read_problem_file"]
