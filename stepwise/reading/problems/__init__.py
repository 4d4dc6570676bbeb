"""Settings, from any interface, as a checked `Problem`."""
