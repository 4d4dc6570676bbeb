"""Large matrices in floating point, with bounds on their errors."""
