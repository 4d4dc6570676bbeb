"""The grammar of typed numbers, vectors and matrices."""
