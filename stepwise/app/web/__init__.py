"""The page, and the answers to its requests, however they travel."""
