"""Serves the page over HTTP, and answers its requests in worker processes."""
