"""The page as a static site, whose requests Pyodide answers inside the browser."""
