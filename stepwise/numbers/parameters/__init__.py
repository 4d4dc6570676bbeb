"""Numbers that depend on parameters, and the proofs of their signs."""
