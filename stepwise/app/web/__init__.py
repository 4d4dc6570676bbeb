"""The browser page and its server. See docs/server.md."""
