"""A formula's tree, its size, and its line breaks."""
