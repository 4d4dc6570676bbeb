"""Numbers, matrices and polynomials as formulas."""
