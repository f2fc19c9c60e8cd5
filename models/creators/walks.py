"""DeepWalk: skip-gram vectors from random walks through the network."""

import numpy as np
import torch
from torch_geometric.nn import MetaPath2Vec

from ..options import CreatorOptions

WINDOW, PASSES, RATE = 5, 2, 0.01
STEPS_PER_PASS, MOST_WALKS_PER_STEP = 50, 1024
LINK = ("node", "link", "node")


def deepwalk(links: np.ndarray, nodes: int, options: CreatorOptions) -> np.ndarray:
    """A vector for each node."""
    ends = np.concatenate([links, links[::-1]], axis=1)
    # A node with no neighbour walks on the spot.
    lonely = np.setdiff1d(np.arange(nodes), ends[0])
    ends = np.concatenate([ends, [lonely, lonely]], axis=1)
    torch.manual_seed(options.seed)
    # With one kind of node and link this is DeepWalk. Unlike Node2Vec, it needs no compiled extension.
    model = MetaPath2Vec(
        {LINK: torch.from_numpy(ends).long()},
        options.attribute_width,
        [LINK],
        walk_length=options.walk_length - 1,
        context_size=min(WINDOW + 1, options.walk_length),
        walks_per_node=options.walks,
        sparse=True,
    )
    # From the default scale, a few passes would leave mostly noise.
    torch.nn.init.normal_(model.embedding.weight, std=1 / options.attribute_width)
    optimizer = torch.optim.SparseAdam(model.parameters(), RATE)
    starts = max(min(nodes // STEPS_PER_PASS, MOST_WALKS_PER_STEP // options.walks), 8)
    for _ in range(PASSES):
        for walks, negatives in model.loader(batch_size=starts, shuffle=True):
            optimizer.zero_grad()
            model.loss(walks, negatives).backward()
            optimizer.step()
    return model("node").detach().numpy().astype(np.float16)
