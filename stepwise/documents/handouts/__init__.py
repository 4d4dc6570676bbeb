"""A lecturer's notes, with our theory, examples, figures and exercises. See docs/handouts.md."""
