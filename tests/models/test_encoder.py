import numpy as np
import pytest
import torch
from transformers import RobertaConfig, RobertaModel

from politigraph.core.errors import InvalidInputError, UnavailableError
from politigraph.models.device import choose_device
from politigraph.models.text.encoder import TextEncoder
from politigraph.models.text.vector_cache import encode_cached

TEXTS = [
    "Taxes rose.",
    "The senator spoke for an hour about the farm bill and its cost.",
    "Rain fell on Ohio.",
]


def test_a_text_gets_the_same_vector_whatever_it_is_batched_with(encoder):
    together = encoder.encode(TEXTS).astype(float)
    alone = np.concatenate([encoder.encode([text]) for text in TEXTS]).astype(float)
    assert np.linalg.norm(together - alone) < 0.1 * np.linalg.norm(together - together.mean(0))


def test_the_end_of_a_long_paragraph_counts(encoder):
    opening = "The committee met again. " * 150
    one, other = encoder.encode([opening + "Taxes rose. " * 50, opening + "Rain fell. " * 50]).astype(float)
    assert np.linalg.norm(one - other) > 0.1


def test_only_new_texts_are_encoded_again(encoder, tmp_path):
    totals = []
    first = encode_cached(encoder, TEXTS[:2], tmp_path, lambda *_: None)
    second = encode_cached(encoder, TEXTS[::-1], tmp_path, lambda stage, done, total: totals.append(total))
    assert set(totals) == {1}
    assert np.array_equal(second[:0:-1], first)


def test_a_folder_that_holds_no_encoder_is_named(tmp_path):
    with pytest.raises(UnavailableError, match="could not be loaded"):
        TextEncoder(str(tmp_path), torch.device("cpu"))


def test_a_model_without_its_tokenizer_is_refused(tmp_path):
    config = RobertaConfig(hidden_size=4, num_hidden_layers=1, num_attention_heads=1, intermediate_size=4)
    RobertaModel(config).save_pretrained(tmp_path)
    with pytest.raises(UnavailableError, match="tokenizer files are missing"):
        TextEncoder(str(tmp_path), torch.device("cpu"))


def test_the_gpu_is_used_where_there_is_one():
    assert choose_device("auto").type == ("cuda" if torch.cuda.is_available() else "cpu")
    with pytest.raises(InvalidInputError, match="no such GPU"):
        choose_device("cuda:99")
