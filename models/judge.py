"""A perspective run on disk, and loaded to judge articles."""

import json
from collections.abc import Sequence
from pathlib import Path

from safetensors.torch import load_file, save_file

from ..core.errors import ConflictError
from ..kg.subgraphs import Subgraph
from .article_graph import EntityVectors, build_graphs
from .classifier import Classifier
from .encoder import TextEncoder
from .kgap import KGAP
from .options import PerspectiveOptions
from .runs import VOCABULARY, WEIGHTS, Run

ENTITY_VECTORS = "entity_vectors"


def write_weights(classifier: Classifier, entities: EntityVectors, folder: Path) -> None:
    """With the entity vectors that it was trained on: retrained ones would mean nothing to it."""
    state = classifier.model.state_dict()
    tensors = {name: (tensor.half() if tensor.dim() > 1 else tensor).cpu() for name, tensor in state.items()}
    save_file(tensors | {ENTITY_VECTORS: entities.vectors}, folder / WEIGHTS)
    (folder / VOCABULARY).write_text(json.dumps({"labels": classifier.labels, "entities": entities.ids}))


class Judge:
    def __init__(self, run: Run, folder: Path, encoder: TextEncoder) -> None:
        if encoder.fingerprint != run.details["encoder_fingerprint"]:
            raise ConflictError(
                f"The encoder {encoder.name} has changed since the run {run.id} was trained on it. "
                "Restore it, or train again."
            )
        self.encoder, self._options = encoder, PerspectiveOptions(**run.options)
        tensors, vocabulary = load_file(folder / WEIGHTS), json.loads((folder / VOCABULARY).read_text())
        self._entities = EntityVectors(vocabulary["entities"], tensors.pop(ENTITY_VECTORS))
        labels, entity_width = vocabulary["labels"], self._entities.vectors.shape[1]
        model = KGAP(encoder.width, entity_width, self._options.hidden, self._options.layers, len(labels))
        model.load_state_dict(tensors)
        model.to(encoder.device)
        self._classifier = Classifier(
            model, labels, run.details["temperature"], run.details["can_be_confident"]
        )

    def probabilities(self, subgraphs: Sequence[Subgraph]) -> list[dict[str, float]]:
        graphs = build_graphs(subgraphs, self._options.max_words, self.encoder.encode, self._entities)
        return self._classifier.probabilities(graphs)
