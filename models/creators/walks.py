"""DeepWalk: Word2vec over random walks through the network."""

import numpy as np
from scipy import sparse

from ..options import CreatorOptions

WINDOW, PASSES = 5, 2


def deepwalk(links: np.ndarray, nodes: int, options: CreatorOptions) -> np.ndarray:
    """A vector for each node."""
    # Only training needs it.
    from gensim.models import Word2Vec

    ends = np.concatenate([links, links[::-1]], axis=1)
    # A node with no neighbour walks on the spot.
    lonely = np.setdiff1d(np.arange(nodes), ends[0])
    ends = np.concatenate([ends, [lonely, lonely]], axis=1)
    neighbours = sparse.csr_array((np.ones(ends.shape[1]), ends), (nodes, nodes))
    chance, degrees = np.random.default_rng(options.seed), np.diff(neighbours.indptr)
    steps = [chance.permutation(np.tile(np.arange(nodes), options.walks))]
    for _ in range(options.walk_length - 1):
        steps.append(neighbours.indices[neighbours.indptr[steps[-1]] + chance.integers(degrees[steps[-1]])])
    walks = np.array([*map(str, range(nodes))], object)[np.stack(steps, axis=1)].tolist()
    # With more than one worker, the same seed gives different vectors.
    model = Word2Vec(
        walks,
        vector_size=options.attribute_width,
        window=WINDOW,
        min_count=0,
        sg=1,
        epochs=PASSES,
        workers=1,
        seed=options.seed,
    )
    return model.wv[[*map(str, range(nodes))]].astype(np.float16)
