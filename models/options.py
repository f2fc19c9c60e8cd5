"""What can be asked of training. The API and the command line both take their options from here."""

from typing import Annotated, Any, ClassVar, Literal, get_args

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from ..core.records import Keyword, Name, Record, Text


def _spelled(name: Any) -> Any:
    return name.strip().lower().replace("-", "_") if isinstance(name, str) else name


def _listed(given: Any) -> Any:
    """A list may also be one text with commas, as on a command line."""
    return _spelled(given).replace(",", " ").split() if isinstance(given, str) else given


def _option(default: Any, description: str, **limits: Any) -> Any:
    return Field(default=default, description=description, **limits)


Lower = BeforeValidator(_spelled)
Listed, Distinct = BeforeValidator(_listed), AfterValidator(lambda items: list(dict.fromkeys(items)))
Width = Annotated[int, Field(ge=2, le=2048)]
Share = Annotated[float, Field(ge=0, le=1)]
Rate = Annotated[float, Field(gt=0, le=1)]
Epochs = Annotated[int, Field(ge=1, le=10_000)]
BatchSize = Annotated[int, Field(ge=1, le=4096)]
Words = Annotated[int, Field(ge=20, le=100_000)]
Method = Annotated[Literal["transe", "rotate", "transr", "distmult", "hole"], Lower]
Edge = Literal["doc_para", "para_para", "para_ent"]
TextMember = Literal["words", "vectors", "kgap", "actors", "portrayal", "style"]
CreatorMember = Literal["network", "bylines", "style"]
Attribute = Literal[
    "title", "content", "news_walks", "description", "posts", "followers", "followees", "creator_walks",
    "topic", "topic_walks",
]  # fmt: skip
_MEMBERS = "The models whose scores are stacked."
_ENCODER = "A Hugging Face model's name, or a folder."
_EPOCHS = "At most; validation picks how many."
_HIDDEN, _LAYERS, _RATE = "The graph network's width.", "How many graph layers.", "Adam's step."
_FOLDS = "How many splits of the training articles its choices are made on."


class TrainingOptions(Record):
    model: ClassVar[str]

    seed: int = _option(0, "For the random numbers.", ge=0, lt=2**32)
    force: bool = _option(False, "Take over even if the active run is clearly better.")

    @property
    def kept(self) -> dict[str, Any]:
        """Those that say how a run was made, not what was to follow."""
        return self.model_dump(exclude={"force", "dependents"})


class EmbeddingOptions(TrainingOptions):
    model = "embeddings"

    method: Method = _option("rotate", "PyKEEN's model.")
    dimensions: Width = _option(200, "The length of a vector.")
    epochs: Epochs = _option(100, _EPOCHS)
    learning_rate: Rate | None = _option(None, "Without it, the method's own.")
    dependents: bool = _option(False, "Then retrain the active runs that use embeddings.")


class ReaderOptions(TrainingOptions):
    """What the models that read articles share."""

    PRESETS: ClassVar[dict[str, dict[str, Any]]] = {}

    corpus: Name | None = _option(None, "Without one, every labelled article.")
    task: Keyword | None = _option(None, "Needed only where the labels are for several tasks.")
    preset: Keyword | None = _option(None, "`paper` has the paper's settings.")
    members: Annotated[list[Any], Listed, Distinct] = _option([], _MEMBERS)
    encoder: Name = _option("distilbert/distilroberta-base", _ENCODER)
    pooling: Annotated[Literal["mean", "cls"], Lower] = _option("mean", "From tokens to a text's vector.")
    max_words: Words | None = _option(None, "What the encoder reads; 1,000, or less in a large corpus.")
    clean: bool = _option(True, "Strip outlets' names and boilerplate, except for `style`.")
    strip_outlets: bool = _option(False, "Strip them for `style` and the baselines too.")
    balance: bool = _option(True, "Keep large publishers from drowning the rest.")
    inner_folds: int | None = _option(None, _FOLDS, ge=1, le=10)
    hidden: Width = _option(128, _HIDDEN)
    layers: int = _option(2, _LAYERS, ge=0, le=8)
    dropout: float = _option(0.5, "The share of values dropped in training.", ge=0, lt=1)
    learning_rate: Rate = _option(1e-3, _RATE)
    weight_decay: Share = _option(1e-5, "The L2 penalty.")
    epochs: Epochs = _option(50, _EPOCHS)

    @model_validator(mode="before")
    @classmethod
    def _with_preset(cls, given: Any) -> Any:
        if not isinstance(given, dict) or not isinstance(preset := given.get("preset"), str):
            return given
        if _spelled(preset) not in cls.PRESETS:
            raise ValueError(f"preset: choose {' or '.join(cls.PRESETS)}")
        return cls.PRESETS[_spelled(preset)] | given


_AS_PUBLISHED = {"clean": False, "balance": False, "inner_folds": 1, "hidden": 512, "learning_rate": 1e-3}
_KGAP = _AS_PUBLISHED | {
    "members": ["kgap"],
    "encoder": "FacebookAI/roberta-base",
    "max_words": 100_000,
    "batch_size": 16,
    "method": "transe",
    "dimensions": 200,
    "facts": False,
}


class PerspectiveOptions(ReaderOptions):
    model = "perspective"
    PRESETS: ClassVar = {
        "paper": _KGAP,
        "paper_allsides": _KGAP | {"dimensions": 768, "dropout": 0.6, "epochs": 150},
    }

    members: Annotated[list[TextMember], Listed, Distinct] = _option(
        list(get_args(TextMember)), _MEMBERS, min_length=1
    )
    layer: Annotated[Literal["gated_rgcn", "rgcn", "gcn", "gat", "graphsage"], Lower] = _option(
        "gated_rgcn", "KGAP's graph layer."
    )
    batch_size: BatchSize | None = _option(None, "16 articles, or more in a large corpus.")
    method: Method | None = _option(None, "Of the entities' vectors; else the active embeddings'.")
    dimensions: Width | None = _option(None, "Of the entities' vectors.")
    facts: bool = _option(True, "Read parties, offices and scores as of the article's date.")
    without_edges: Annotated[list[Edge], Listed, Distinct] = _option([], "Kinds of edge to leave out.")
    keep_triples: Share = _option(1, "The share of the facts to use.")
    keep_mentions: Share = _option(1, "The share of the edges to entities to use.")
    random_entities: bool = _option(False, "Random vectors in place of embeddings.")
    graph: Text | None = _option(None, "A table of triples, in place of the store's.")

    @property
    def uses_embeddings(self) -> bool:
        return "kgap" in self.members and not (self.graph or self.random_entities)


class CreatorOptions(ReaderOptions):
    model = "creators"
    PRESETS: ClassVar = {
        "paper": _AS_PUBLISHED
        | {
            "members": ["network"],
            "encoder": "google-bert/bert-base-uncased",
            "pooling": "cls",
            "max_words": 400,
            "attribute_width": 768,
            "weight_decay": 5e-6,
            "epochs": 2000,
            "walks": 20,
            "walk_length": 30,
            "fanout": 1000,
            "hops": 2,
            "transductive": True,
        }
    }

    members: Annotated[list[CreatorMember], Listed, Distinct] = _option(
        list(get_args(CreatorMember)), _MEMBERS, min_length=1
    )
    hidden: Width = _option(64, _HIDDEN)
    learning_rate: Rate = _option(0.01, _RATE)
    epochs: Epochs = _option(100, _EPOCHS)
    attribute_width: Width = _option(64, "Of each attribute, and of DeepWalk's vectors.", multiple_of=2)
    attributes: Annotated[list[Attribute], Listed, Distinct] = _option(
        list(get_args(Attribute)), "What the nodes know of themselves."
    )
    fusion: Annotated[Literal["lstm", "mean", "max", "sum"], Lower] = _option("lstm", "Of the attributes.")
    walks: int = _option(5, "DeepWalk's walks from each node.", ge=1, le=100)
    walk_length: int = _option(20, "The nodes in a walk.", ge=2, le=200)
    hops: int = _option(1, "How far a new article's subgraph reaches.", ge=0, le=4)
    fanout: int = _option(10, "The articles that a creator or topic hears from.", ge=1, le=1000)
    labelled_share: Rate = _option(1, "The share of the labels that the network is given.")
    transductive: bool = _option(False, "Train with the unlabelled articles in the network.")


class CategoryOptions(ReaderOptions):
    model = "category"
    PRESETS: ClassVar = {
        "paper": {
            "encoder": "google-bert/bert-base-uncased",
            "pooling": "cls",
            "max_words": 512,
            "hidden": 768,
            "learning_rate": 1e-5,
            "encoder_learning_rate": 1e-5,
            "weight_decay": 0,
            "with_text": False,
        }
    }

    members: Annotated[list[Literal["bertgraph", "words"]], Listed, Distinct] = _option(
        ["bertgraph"], _MEMBERS, min_length=1
    )
    encoder: Name = _option("sentence-transformers/all-MiniLM-L6-v2", _ENCODER)
    balance: bool = _option(False, "Keep large publishers from drowning the rest.")
    inner_folds: int | None = _option(1, _FOLDS, ge=1, le=10)
    hidden: Width = _option(256, _HIDDEN)
    layers: int = _option(4, _LAYERS, ge=1, le=8)
    dropout: float = _option(0.1, "The share of values dropped in training.", ge=0, lt=1)
    epochs: Epochs = _option(10, _EPOCHS)
    architecture: Annotated[Literal["bertgraph", "bert", "gcn", "graphconv"], Lower] = _option(
        "bertgraph", "BERTGraph, or one of its baselines."
    )
    fine_tune: Annotated[Literal["full", "last", "frozen"], Lower] = _option("full", "Which encoder layers.")
    encoder_learning_rate: Rate = _option(5e-5, "Adam's step for the encoder.")
    batch_size: BatchSize = _option(16, "The articles in a step.")
    with_text: bool = _option(True, "Classify from the whole text's vector too, not the graph's alone.")


READERS: dict[str, type[ReaderOptions]] = {
    options.model: options for options in (PerspectiveOptions, CreatorOptions, CategoryOptions)
}
OPTIONS_BY_MODEL: dict[str, type[TrainingOptions]] = {"embeddings": EmbeddingOptions, **READERS}
Model = Literal["embeddings", "perspective", "creators", "category"]


class Protocol(Record):
    model: Annotated[Literal["perspective", "creators", "category"], Lower] = _option(
        "perspective", "What to evaluate."
    )
    folds: Annotated[Literal["auto", "given", "split", "publishers", "random"], Lower] = _option(
        "auto", "`auto` is the first of the others that the articles allow."
    )
