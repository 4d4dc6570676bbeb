"""Papers of several questions, in a version for each student or each group."""
