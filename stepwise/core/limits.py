"""The sizes past which input is refused. `docs/limits.md` states them for users."""

FILE_BYTES = 100_000_000
UNPACKED_BYTES = 250_000_000  # in a spreadsheet, which is a zip archive
CELLS = 5_000_000
TYPED_CHARACTERS = 2_000_000

NUMBER_DIGITS = 200
EXPONENT = 400
EXPRESSION_DIGITS = 2_000
SQUARE_ROOTS = 8  # each further one doubles the terms of an exact value
INDEPENDENT_ROOTS = 6  # in a whole problem
ROOT_EFFORT = 512  # order² × 2^(independent roots)
LDA_ROOT_EFFORT = 128  # the inverse makes every number longer
EXACT_EFFORT = 450_000  # order² × bits of the longest entry
REFINING_EFFORT = 320 * 256  # order × the bits up to which floating point is refined
NESTING = 30

PARAMETERS = 2
PARAMETER_ORDER = 4  # of an eigenproblem with parameters
PARAMETER_SAMPLES = 20
PARAMETER_DEGREE = 24  # of a polynomial in one parameter whose sign is sought
CURVE_DEGREE = 6  # of one in two parameters
PARAMETER_EFFORT = 3_000_000  # the squares of the numbers of terms, summed over all operations
ASSUMPTIONS = 8
CASES = 12

PRINTED_DIGITS = 100
KERNEL_DEGREE = 20

PAIRED_SAMPLES = 2_000  # where a samples × samples matrix is formed
PAIRED_FEATURES = 2_000  # where a features × features matrix is formed
SCATTER_ENTRIES = 100_000_000  # classes × features²
NEW_PAIRS = 20_000_000  # new points × samples, where each meets each
EIGEN_ORDER = 64
MATRIX_SIDE = 2_000  # of a matrix to decompose, since each side gets a full basis

WORK_BYTES = 200_000
WORK_LINES = 2_000
DOCUMENT_BYTES = 20_000_000  # of a Word file, a notebook or a web page, with its pictures
MACRO_DEPTH = 20
EXPANDED_CHARACTERS = 400_000
WRITTEN_ORDER = 5  # of a determinant or an inverse that is checked
WRITTEN_TERMS = 40  # of a polynomial
WRITTEN_PRODUCTS = 2_000  # in one product of matrices
WORKS = 20_000
FOLDER_ENTRIES = 50_000
ARCHIVE_BYTES = 2_000_000_000  # unpacked from a zip of works

VARIANTS = 2_000
SEED = 10**18
GENERATED_ORDER = 4  # of the eigenproblem
GENERATED_FEATURES = 6  # on the Gram route
GENERATED_SAMPLES = 16
GENERATED_CLASSES = 4
GENERATED_NUMBER = 1_000_000

REQUEST_BYTES = 2_000_000
SENDING_SECONDS = 30
REQUESTS = 256  # that the server has in hand, running or waiting
CLIENT_REQUESTS = 64  # of those, from one address
WORKER_SECONDS = 20
WORKER_BYTES = 1_000_000_000
