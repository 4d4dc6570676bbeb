"""A generated set as people get it: problem files, sheets, solutions, a key and a quiz."""
