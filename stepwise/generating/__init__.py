"""Makes problems that are tidy enough for pencil and paper: construct, then let the solver verify."""
