import gzip
import io
import json
import tarfile
from datetime import date

import openpyxl
import pytest

from politigraph.core.errors import InvalidInputError
from politigraph.ingest import inputs
from politigraph.ingest.articles.bylines import clean_authors
from politigraph.kg.articles import MAX_CHARACTERS, Entry

from support import PAGE, PARAGRAPHS, json_lines, read

ROWS = [
    {"text": "Luján spoke.\nThen he left.", "label": "left"},
    {"text": "A second one.", "date": "2020-03-25"},
]


def saved(tmp_path, content, name="articles.jsonl", encoding="utf-8", **options):
    (tmp_path / name).write_bytes(content.encode(encoding) if isinstance(content, str) else content)
    return read(tmp_path / name, **options)


def articles(items):
    assert [item for item in items if not isinstance(item, Entry)] == []
    return [entry.article for entry in items]


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        (json_lines(ROWS).replace("}\n", "}\r\n\r\n"), "utf-8-sig"),
        (json_lines(ROWS).replace("\\u00e1", "á"), "cp1252"),
        (json_lines(ROWS), "utf-16"),
        (json.dumps(ROWS, indent=2), "utf-8"),
        (json_lines(row | {"text": row["text"].split("\n")} for row in ROWS), "utf-8"),
        (json_lines(ROWS).replace('"label": "left"', '"Label": " Left", "url": null, "extra": 1'), "utf-8"),
    ],
)
def test_json_as_people_save_it_reads_like_the_clean_file(tmp_path, content, encoding):
    assert articles(saved(tmp_path, content, encoding=encoding)) == articles(
        saved(tmp_path, json_lines(ROWS))
    )


def test_bad_lines_are_named_and_the_rest_are_read(tmp_path):
    lines = [
        '{"text": "Good."}',
        '{"text": ',
        '{"text": " "}',
        "7",
        json.dumps({"text": "x" * (MAX_CHARACTERS + 1)}),
    ]
    good, *bad = saved(tmp_path, "\n".join(lines))
    assert good.article.text == "Good."
    causes = [
        "line 2: not valid JSON",
        "line 3: text: missing or empty",
        "line 4: not a JSON",
        "line 5: text: it is over",
    ]
    assert all(cause in f"{item.place}: {item.reason}" for cause, item in zip(causes, bad, strict=True))


def test_wrapped_plain_text_has_the_same_paragraphs_as_unwrapped(tmp_path):
    (article,) = articles(saved(tmp_path, "Ted\r\nCruz spoke.\r\n\r\nHe left.\r\n", "article.txt"))
    assert article.paragraphs == ["Ted Cruz spoke.", "He left."]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("empty.jsonl", "", "missing or empty"),
        ("photo.txt", b"\x89PNG\0\0", "not a text file"),
        ("paper.pdf", b"%PDF-1.7", "save it as text"),
        ("table.csv", "a,b\n1,2\n", "needs a header row with the columns text"),
        ("page.html", "<html><body><script>app()</script></body></html>", "no article could be found"),
        ("feed.xml", "<rss><chan", "not a whole feed"),
        ("cut.txt.gz", gzip.compress(b"text")[:-4], "not a whole gzip"),
    ],
    ids=range(7),
)
def test_a_file_with_nothing_to_read_fails_with_its_cause(tmp_path, name, content, cause):
    (failure,) = saved(tmp_path, content, name)
    assert cause in failure.reason


def test_tables_and_other_tools_json_map_their_usual_headings(tmp_path):
    expected = articles(
        saved(
            tmp_path,
            json_lines(
                [
                    {
                        "text": "One.\nTwo.",
                        "title": "T",
                        "date": "2020-03-25",
                        "authors": ["Ann Lee", "Bo Ray"],
                        "outlet": "Paper",
                    }
                ]
            ),
        )
    )
    header, row = (
        ["Headline", "Content", "Published At", "Byline", "Source"],
        ["T", "One.\nTwo.", "25.03.2020", "By Ann Lee and Bo Ray", "Paper"],
    )
    book = openpyxl.Workbook()
    for cells in (header, row):
        book.active.append(cells)
    book.save(sheet := io.BytesIO())
    table = f"Our news\r\n{';'.join(header)}\r\n" + ";".join(f'"{cell}"' for cell in row)
    answer = json.dumps(
        {"status": "ok", "articles": [dict(zip(header, row, strict=True)) | {"Source": {"name": "Paper"}}]}
    )
    for name, content in (
        ("a.csv", table),
        ("a.xlsx", sheet.getvalue()),
        ("a.json", answer),
        ("a.csv.gz", gzip.compress(table.encode())),
    ):
        assert articles(saved(tmp_path, content, name)) == expected, name
    assert (
        articles(saved(tmp_path, table.replace("Content", "Inhalt"), "b.csv", column=["text=Inhalt"]))
        == expected
    )
    assert len(read(tmp_path)) == 6


def test_a_large_file_is_streamed_and_a_row_in_another_encoding_fails_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(inputs, "HEAD_BYTES", 64)
    monkeypatch.setattr(inputs, "MAX_BYTES", 100)
    content = "text\n".encode("utf-8-sig") + "Luján spoke.\n".encode() * 20 + "Luján left.\n".encode("cp1252")
    *good, bad = saved(tmp_path, content, "large.csv")
    assert {article.text for article in articles(good)} == {"Luján spoke."}
    assert (bad.place[-7:], "encoding" in bad.reason) == ("line 22", True)


def test_a_saved_page_gives_the_article_without_its_furniture(tmp_path):
    (article,) = articles(saved(tmp_path, PAGE, "saved"))
    assert (article.title, article.date, article.outlet) == (
        "Senate passes the harbour bill",
        date(2024, 3, 5),
        "The Example Post",
    )
    assert (article.authors, article.url, article.paragraphs) == (
        ("Ann Lee", "Bo Ray"),
        "https://post.example/harbour",
        PARAGRAPHS,
    )


def test_a_feed_that_is_not_well_formed_keeps_its_entries(tmp_path):
    feed = (
        '<?xml version="1.0"?><rss version="2.0"><channel><title>Post</title>'
        "<item><title>One&nbsp;&amp; two</title>"
        "<description>&lt;p&gt;First.&lt;/p&gt;&lt;p&gt;Second "
        "&lt;b&gt;one&lt;/b&gt;.&lt;/p&gt;</description>"
        "<author>ann@post.example (Ann Lee)</author><pubDate>Tue, 05 Mar 2024 10:00:00 "
        "GMT</pubDate></item></channel></rss>"
    )
    (article,) = articles(saved(tmp_path, feed, "feed.xml"))
    assert (article.paragraphs, article.authors, article.date, article.outlet) == (
        ["First.", "Second one."],
        ("Ann Lee",),
        date(2024, 3, 5),
        "Post",
    )


@pytest.mark.parametrize(
    ("byline", "names"),
    [
        ("Analysis Ann Lee, Senior Political Reporter", ["Ann Lee"]),
        ("Backgroundurl Avatar_Large, Story Count", []),
        ("By ANN LEE and Bo Ray Jr., Ann.Lee Paper.Com, Updated 5 March", ["Ann Lee", "Bo Ray Jr."]),
        ("Lee, Ann", ["Ann Lee"]),
        ("Ann Lee in Washington | Special To Cnn", ["Ann Lee"]),
        ("Reuters", ["Reuters"]),
    ],
)
def test_bylines_lose_their_junk(byline, names):
    assert clean_authors(byline) == names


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
    first, second = read(semeval)
    assert (first.article.title, first.article.paragraphs) == ("First", ["One.", "Two\u2028parts."])
    assert (first.task, first.article.label, first.fold) == ("hyperpartisan", "hyperpartisan", 1)
    assert (second.article.label, second.fold) == ("mainstream", 0)


def test_semeval_files_of_different_lengths_are_not_paired(semeval):
    (semeval / "ground_truth.txt").write_text("True\n")
    with pytest.raises(InvalidInputError, match="cannot be paired"):
        read(semeval)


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
        a, b = read(source)
        assert (a.article.text, a.article.label, a.article.authors) == (
            "Text.",
            "center",
            ("Ann Lee", "Bo Ray"),
        )
        assert (a.publisher, a.split, a.fold, a.article.date) == ("owner", "valid", 3, date(2019, 5, 6))
        assert (b.publisher, b.split, b.fold, b.article.date) == ("paper", None, None, None)
