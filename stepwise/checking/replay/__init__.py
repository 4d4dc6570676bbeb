"""Runs a method's recipe again, on a student's values or with a mistake."""
