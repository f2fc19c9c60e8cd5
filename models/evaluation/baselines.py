"""What a model has to beat: the commonest label, TF-IDF with a linear SVM, and the author's usual label."""

import warnings
from functools import cached_property

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer
from sklearn.svm import LinearSVC

from ..creators.bylines import Bylines
from ..perspective.member import Lesson


class Baselines:
    def __init__(self, lesson: Lesson) -> None:
        self._lesson = lesson

    def predict(self, train: np.ndarray, test: np.ndarray) -> dict[str, np.ndarray]:
        """The look-up falls back on the commonest label where no author is known."""
        lesson = self._lesson
        prior = lesson.targets(train).mean(0)
        authors, margins = (
            Bylines.fit(lesson, train).scores(lesson.inputs, test)[:, 0],
            self._margins(train, test),
        )
        scores = {
            "majority": np.tile(prior, (len(test), 1)),
            "tfidf": margins,
            "author": authors + 1e-4 * prior,
            "tfidf_and_author": margins + 2 * authors,
        }
        return {name: values.argmax(1) for name, values in scores.items()}

    @cached_property
    def _counts(self) -> sparse.csr_matrix:
        """Words and pairs of words in the title and text, as the `style` member is given them."""
        counter = HashingVectorizer(ngram_range=(1, 2), n_features=1 << 23, alternate_sign=False)
        counter.set_params(norm=None, dtype=np.float32)
        readings = self._lesson.inputs.readings[: len(self._lesson.articles)]
        return sparse.csr_matrix(
            counter.transform("\n".join(part.text for part in one.parts) for one in readings)
        )

    def _margins(self, train: np.ndarray, test: np.ndarray) -> np.ndarray:
        margins, known = np.full((len(test), len(self._lesson.labels)), -10.0), self._counts[train]
        if len(columns := np.flatnonzero(np.bincount(known.indices) >= 2)):
            tfidf = TfidfTransformer(sublinear_tf=True)
            with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
                svm = LinearSVC(tol=1e-2, random_state=0).fit(
                    tfidf.fit_transform(known[:, columns]), self._lesson.truth[train]
                )
            found = svm.decision_function(tfidf.transform(self._counts[test][:, columns]))
            margins[:, svm.classes_] = found if found.ndim == 2 else np.stack([-found, found], axis=1)
        return margins
