"""Hypothesis strategies that spoil a sound input, since random bytes get past no reader's first check."""

import csv
import gzip
import io
import json
import re
import zipfile

import openpyxl
import yaml
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

CHARACTERS = (
    # Controls, line ends that only some libraries know, and what cannot be seen.
    "\0\x01\x0b\x0c\x1c\x7f\x85\t\r\n \xa0\xad\u2028\u200b\u200d\u202e\ufeff\uffff"
    # Lower case, capitals or decomposition change their length.
    "İıßẞŉǅﬃﷺ…\u0301\u0345"
    # Digits to `isdigit` or `\d`, and not always to `int`.
    "²½٣①"
    "中א🙂\U0010ffff\ud800\udc80\"'“”’`\\/|,;:.-–()[]{}<>&#@%=*?_"
)
VALUES = (
    *("", " ", "-", "n/a", "0", "-1", "1e99", "nan", "9" * 30, "9" * 5000, "00th", "²²²th"),
    *("0000-00-00", "0001-01-01", "9999-12-31", "2021-02-30", "03/04/05", "2020", "1e400 pm", "1:2:3+99:99"),
    *("x" * 301, "🙂" * 300, "ﷺ" * 300, "a b " * 3000, "[[[[" * 500, "a|b", "a:b", "Jr.", "(x)", "=1+1"),
    *("http://", "http://[", "//[x]/", "http://a:b/c", "&#0;", "&#xD800;", "&#99999999999;", "<![x", "<!--"),
)
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
scraps = st.sampled_from(VALUES) | st.text(st.sampled_from(CHARACTERS), max_size=4) | st.text(max_size=4)
shapes = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | scraps,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("name") | scraps, inner, max_size=2),
    max_leaves=3,
)


def seeded(examples):
    """The same examples at every run. The tests change nothing, so one fixture serves all of them."""
    return settings(
        max_examples=examples, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
    )


@st.composite
def spliced(draw, sound, pieces=scraps):
    """Text or bytes, with a few stretches replaced."""
    for _ in range(draw(st.integers(1, 3))):
        start, length = draw(st.sampled_from(range(len(sound) + 1))), draw(st.sampled_from([0, 0, 1, 9, 999]))
        sound = sound[:start] + draw(pieces) + sound[start + length :]
    return sound


@st.composite
def reshaped(draw, sound, others=shapes):
    """Nested lists and dictionaries, with a part or two replaced, spliced or gone."""

    def places(value):
        for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
            yield value, key
            yield from places(value[key])

    document = json.loads(json.dumps(sound))
    for _ in range(draw(st.integers(1, 2))):
        if not (found := list(places(document))):
            break
        parent, key = found[draw(st.sampled_from(range(len(found))))]
        if (way := draw(st.sampled_from(["replace", "replace", "splice", "remove"]))) == "remove":
            del parent[key]
        else:
            is_spliced = way == "splice" and isinstance(parent[key], str)
            parent[key] = draw(spliced(parent[key]) if is_spliced else others)
    return document


def encoded(text, encoding="utf-8"):
    return text.encode(encoding, "surrogatepass" if encoding.startswith("utf") else "replace")


def texts(sound):
    return st.builds(encoded, spliced(sound), st.sampled_from(["utf-8", "utf-8", "utf-16", "cp1252"]))


def documents(sound):
    """As JSON or YAML."""
    written = st.builds(
        lambda write, value: write(value), st.sampled_from([json.dumps, yaml.dump]), reshaped(sound)
    )
    return written.map(encoded) | texts(yaml.dump(sound))


def tables(sound):
    """A CSV file's rows, as CSV, JSON Lines or a workbook."""
    header, *rows = grid = list(csv.reader(io.StringIO(sound)))
    objects = reshaped([dict(zip(header, row, strict=True)) for row in rows])
    return st.one_of(
        reshaped(grid, scraps).map(_as_csv),
        objects.map(lambda items: "\n".join(map(json.dumps, items)).encode()),
        reshaped(grid, scraps).map(_as_workbook),
        _damaged_workbooks(grid),
        texts(sound),
    )


def damaged(name, sound):
    """Packed, and then cut short or overwritten in places."""
    packed = st.sampled_from([_zipped({name: sound}), gzip.compress(sound.encode(), mtime=0)])
    return packed.flatmap(overwritten)


@st.composite
def overwritten(draw, sound):
    start, noise = draw(st.sampled_from(range(len(sound)))), draw(st.binary(max_size=4))
    return sound[:start] + (noise and noise + sound[start + len(noise) :])


@st.composite
def _damaged_workbooks(draw, rows):
    """With one part's XML spliced, or with the zip itself overwritten."""
    sound = zipfile.ZipFile(io.BytesIO(_as_workbook(rows)))
    parts = {
        name: sound.read(name) for name in sound.namelist() if name.startswith(("xl/w", "xl/s", "xl/_", "["))
    }
    if name := draw(st.sampled_from([*parts, None, None])):
        return _zipped(parts | {name: draw(spliced(parts[name], scraps.map(encoded)))})
    return draw(overwritten(_zipped(parts)))


def _zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def _as_csv(rows):
    csv.writer(file := io.StringIO()).writerows(rows)
    return encoded(file.getvalue())


def _as_workbook(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append([_NOT_IN_XML.sub("", cell) for cell in row[:50]])
    book.save(file := io.BytesIO())
    return file.getvalue()
