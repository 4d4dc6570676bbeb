"""Quizzes for course platforms."""
