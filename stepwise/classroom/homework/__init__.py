"""The files of a generated set: problems, sheets, solutions, a key and a quiz."""
