"""Sets problems for a class, and marks its work."""
