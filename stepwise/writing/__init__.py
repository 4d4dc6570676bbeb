"""A step log in; documents, JSON and Python values out. Rendering works nothing out."""
