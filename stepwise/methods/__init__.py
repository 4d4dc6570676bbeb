"""A folder for each method, with its record in `__init__.py`. Common parts are in `shared`."""

from stepwise.methods import bayes, eigen, klt, kpca, lda, pca, svd

BUILT_IN = (pca.METHOD, lda.METHOD, klt.METHOD, kpca.METHOD, eigen.METHOD, svd.METHOD, bayes.METHOD)
