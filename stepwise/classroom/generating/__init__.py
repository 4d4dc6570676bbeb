"""Makes problems tidy enough for pencil and paper: construct, then let the solver verify."""
