"""Linear models over counts, fitted by ridge regression for many outputs at once."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse
from sklearn.utils.sparsefuncs_fast import inplace_csr_row_normalize_l2

from .ngrams import Counts

LEAST_ARTICLES = 2
MAX_STEPS = 30
# Of the first gradient. Predictions settle long before the weights do.
TOLERANCE = 0.005


@dataclass(frozen=True)
class Linear:
    """TF-IDF over `buckets`, scaled to unit length, times `weights`, plus `bias`."""

    buckets: np.ndarray
    idf: np.ndarray
    weights: np.ndarray
    bias: np.ndarray

    @classmethod
    def untrained(cls, counts: Counts, rows: np.ndarray, most: int) -> tuple[Linear, sparse.csr_array]:
        """With the commonest features of `rows`; and those rows' TF-IDF."""
        matrix = counts.matrix[rows]
        articles = np.bincount(matrix.indices, minlength=len(counts.buckets))
        commonest = np.argsort(-articles, kind="stable")[:most]
        columns = np.sort(commonest[articles[commonest] >= LEAST_ARTICLES])
        idf = (1 + np.log((1 + len(rows)) / (1 + articles[columns]))).astype(np.float16)
        return cls(counts.buckets[columns], idf, np.zeros(0), np.zeros(0)), _tfidf(matrix[:, columns], idf)

    @classmethod
    def restore(cls, state: Mapping[str, np.ndarray]) -> Linear:
        return cls(*(state[name] for name in cls.__dataclass_fields__))

    def fitted(
        self,
        features: sparse.csr_array,
        targets: np.ndarray,
        weights: np.ndarray,
        scales: np.ndarray | float,
    ) -> Linear:
        """Minimises the weighted squared error plus the sum of (coefficient / scale)².

        `scales` is a number, or has a column for each of `targets`. Conjugate gradients solve all the columns
        in one pass over the features, where scikit-learn makes a pass for each.
        """
        weights, scales = weights.astype(np.float32)[:, None], np.asarray(scales, np.float32)
        shares, targets = weights / weights.sum(), targets.astype(np.float32)

        def gradient(errors: np.ndarray) -> np.ndarray:
            return scales * (features.T @ (weights * (errors - shares.T @ errors)))

        def products(one: np.ndarray, other: np.ndarray) -> np.ndarray:
            return np.einsum("ij,ij->j", one, other) + 1e-20

        residual = gradient(targets)
        solution, direction, size = np.zeros_like(residual), residual.copy(), products(residual, residual)
        enough = size * TOLERANCE**2
        for _ in range(MAX_STEPS):
            change = gradient(features @ (scales * direction)) + direction
            step = size / products(direction, change)
            solution += step * direction
            residual -= step * change
            size, before = products(residual, residual), size
            if (size <= enough + 1e-19).all():
                break
            direction = residual + size / before * direction
        coefficients = (scales * solution).astype(np.float16)
        bias = shares.T @ (targets - features @ coefficients.astype(np.float32))
        return replace(self, weights=coefficients, bias=bias[0])

    def outputs(self, counts: Counts, rows: np.ndarray) -> np.ndarray:
        places = np.searchsorted(self.buckets, counts.buckets)
        columns = np.flatnonzero(np.append(self.buckets, np.int32(-1))[places] == counts.buckets)
        features = _tfidf(counts.matrix[rows][:, columns], self.idf[places[columns]])
        return features @ self.weights[places[columns]].astype(np.float32) + self.bias


def _tfidf(matrix: sparse.csr_array, idf: np.ndarray) -> sparse.csr_array:
    matrix.data *= idf.astype(np.float32)[matrix.indices]
    inplace_csr_row_normalize_l2(matrix)
    return matrix
