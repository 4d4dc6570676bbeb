"""The interfaces: Python, the command line and the browser."""
