"""A folder for each method, with its record in `__init__.py`. Common parts are in `shared`."""

from stepwise.methods import eigen, klt, kpca, lda, pca

BUILT_IN = (pca.METHOD, lda.METHOD, klt.METHOD, kpca.METHOD, eigen.METHOD)
