"""Finds which quantity each written value is: by value, with names and words as hints."""
