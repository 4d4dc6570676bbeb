"""What is particular to each output format."""
