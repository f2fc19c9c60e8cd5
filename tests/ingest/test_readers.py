import json
import tarfile
from datetime import date

import pytest

from politigraph.core.errors import InvalidInputError
from politigraph.ingest.articles.paths import read_articles
from politigraph.kg.articles import MAX_CHARACTERS

from support import json_lines

ROWS = [
    {"text": "Luján spoke.\nThen he left.", "label": "left"},
    {"text": "A second one.", "date": "2020-03-25"},
]


def read(tmp_path, content, name="articles.jsonl", encoding="utf-8"):
    (tmp_path / name).write_bytes(content.encode(encoding))
    return read_articles(tmp_path / name)


def articles(reading):
    assert reading.problems == []
    return [entry.article for entry in reading.entries]


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        (json_lines(ROWS).replace("}\n", "}\r\n\r\n"), "utf-8-sig"),
        (json_lines(ROWS).replace("\\u00e1", "á"), "cp1252"),
        (json_lines(ROWS), "utf-16"),
        (json.dumps(ROWS, indent=2), "utf-8"),
        (json_lines(ROWS).replace('"label": "left"', '"Label": " Left", "url": null, "extra": 1'), "utf-8"),
    ],
)
def test_json_as_people_save_it_reads_like_the_clean_file(tmp_path, content, encoding):
    assert articles(read(tmp_path, content, encoding=encoding)) == articles(read(tmp_path, json_lines(ROWS)))


def test_bad_lines_are_named_and_the_rest_are_read(tmp_path):
    lines = [
        '{"text": "Good."}',
        '{"text": ',
        '{"text": " "}',
        "7",
        json.dumps({"text": "x" * (MAX_CHARACTERS + 1)}),
    ]
    reading = read(tmp_path, "\n".join(lines))
    assert [entry.article.text for entry in reading.entries] == ["Good."]
    causes = [
        "line 2: not valid JSON",
        "line 3: text: missing or empty",
        "line 4: an article is",
        "line 5: text:",
    ]
    assert all(cause in problem for cause, problem in zip(causes, reading.problems, strict=True))


def test_wrapped_plain_text_has_the_same_paragraphs_as_unwrapped(tmp_path):
    (article,) = articles(read(tmp_path, "Ted\r\nCruz spoke.\r\n\r\nHe left.\r\n", "article.txt"))
    assert article.paragraphs == ["Ted Cruz spoke.", "He left."]


@pytest.mark.parametrize(("name", "cause"), [("empty.jsonl", "no articles"), ("table.xlsx", "Save it as")])
def test_a_file_with_nothing_to_read_is_refused(tmp_path, name, cause):
    with pytest.raises(InvalidInputError, match=cause):
        read(tmp_path, "", name)


@pytest.fixture
def semeval(tmp_path):
    (tmp_path / "fold").mkdir()
    files = {
        "article.txt": " One. <SEP> Two\u2028parts. \r\nThree.\r\n",
        "titles.txt": "First\r\nSecond\r\n",
        "ground_truth.txt": "True\r\nFalse\r\n",
        "fold/fold_0.txt": "1\n",
        "fold/fold_1.txt": "0\n",
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content.encode())
    return tmp_path


def test_semeval_keeps_its_paragraphs_labels_and_folds(semeval):
    first, second = read_articles(semeval).entries
    assert (first.article.title, first.article.paragraphs) == ("First", ["One.", "Two\u2028parts."])
    assert (first.task, first.article.label, first.fold) == ("hyperpartisan", "hyperpartisan", 1)
    assert (second.article.label, second.fold) == ("mainstream", 0)


def test_semeval_files_of_different_lengths_are_not_paired(semeval):
    (semeval / "ground_truth.txt").write_text("True\n")
    with pytest.raises(InvalidInputError, match="cannot be paired"):
        read_articles(semeval)


def test_allsides_reads_the_same_from_a_folder_and_an_archive(tmp_path):
    data = tmp_path / "set" / "data"
    for folder in ("jsons", "splits/random"):
        (data / folder).mkdir(parents=True)
    for key, day in (("a", "2019-05-06"), ("b", "0001-11-30")):
        fields = {
            "ID": key,
            "content": "tokens .",
            "content_original": "Text.",
            "bias_text": "center",
            "date": day,
        }
        fields |= {"source_url": "blogs.paper.co.uk", "authors": "Ann Lee, Bo Ray"}
        (data / "jsons" / f"{key}.json").write_text(json.dumps(fields))
    (data / "splits/random/valid.tsv").write_text("ID\tbias\na\t1\n")
    (tmp_path / "publisher_folds.tsv").write_text("ID\tpublisher\tfold\na\towner\t3\n")
    with tarfile.open(tmp_path / "allsides.tar.xz", "w:xz") as archive:
        archive.add(data.parent, "set")

    for source in (data.parent, tmp_path / "allsides.tar.xz"):
        a, b = read_articles(source).entries
        assert (a.article.text, a.article.label, a.article.authors) == (
            "Text.",
            "center",
            ("Ann Lee", "Bo Ray"),
        )
        assert (a.publisher, a.split, a.fold, a.article.date) == ("owner", "valid", 3, date(2019, 5, 6))
        assert (b.publisher, b.split, b.fold, b.article.date) == ("paper", None, None, None)
