"""The mathematics that the methods share. Data has one sample per row; a vector is a column."""

# Working that grows with the order of a matrix, such as row operations, is kept up to this order.
LARGEST_HAND_ORDER = 6
# Beyond this order, an eigenproblem and what depends on it are solved in floating point.
LARGEST_EXACT_ORDER = 64
