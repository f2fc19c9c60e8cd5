"""Whatever a file or a text holds, only our own errors come out, and what is found is in the text."""

import io
import json
import tarfile
from contextlib import suppress

import pytest
from hypothesis import given, reject
from hypothesis import strategies as st
from oddities import (
    CHARACTERS,
    damaged,
    documents,
    overwritten,
    reshaped,
    scraps,
    seeded,
    spliced,
    tables,
    texts,
)

from politigraph.core.errors import InvalidInputError
from politigraph.core.settings import Settings
from politigraph.ingest.articles.entries import Link
from politigraph.ingest.articles.intake import Intake
from politigraph.ingest.articles.language import foreign_language
from politigraph.ingest.importers import IMPORTERS, import_files
from politigraph.ingest.inputs import InputFile
from politigraph.ingest.newsie.aggregation import knowledge_base
from politigraph.ingest.newsie.texts import extract_lines
from politigraph.ingest.pipeline import annotator_for
from politigraph.ingest.web import Web
from politigraph.kg.articles import Article, Entry, url_key

from support import ARTICLE, PAGE

TRIPLES = """head,head_id,head_type,head_aliases,head_external_ids,relation,tail,start,end,score,triple_id
Ada Vale,ada-vale,person,A. Vale,wikidata:Q1,member_of,Senate,2013-01-03,2019-01-03,,t1
Cy Dunn,cy,person,Cy,bioguide:C,favor,Green values,13/01/2020,,80,t2
"""
HOLDERS = """position,person,wikidata,start,end,source,retrieved
Secretary of State,Ada Vale,Q1,2019-07-23,2020-11-09,almanac,2021-01-01
Mayor of Avon,Cy Dunn,,2021-03-01,,almanac,
"""
SCORES = """name,state,party,chamber,year,ideology,score
Sen. Ada Vale (G-OH),Ohio,Green Party,Senate,2014,liberal,90%
"Marsh, Bo",Utah,R,Senate,2014,Green values,12.5
"""
SEATS = """congress,chamber,bioguide_id,bioname,state_abbrev,party_code,nominate_dim1
117,House,Z,"NEW, Zoe",ME,100,-0.5
"""
TERM = {"type": "sen", "state": "OH", "class": 1, "party": "Whig", "start": "2019-01-03", "end": "2025-01-03"}
MEMBER = {
    "id": {"bioguide": "A", "wikipedia": "Al Lane"},
    "name": {"first": "Al", "last": "Lane"},
    "terms": [TERM],
}
ROLE = {"type": "governor", "start_date": "2021-01-13", "jurisdiction": "ocd/country:us/state:oh/government"}
GOVERNOR = {"id": "ocd-person/1", "name": "Al Lane", "party": [{"name": "Democratic"}], "roles": [ROLE]}
CARD = {
    "name": "Club for Growth",
    "ideology": "conservative",
    "updated": "2022-01-01",
    "based-on": "the 117th",
}
KGAP = {
    "entity2id.data": "ada vale 0\nohio 1\n116thcongress 2\nsenate 3\nal lane 4\n",
    "relation2id.data": "overlap_with 0\nfrom 1\nmember_of 2\nappoint 3\n",
    "triples.data": "e0 r1 e1\ne2 r0 e0\ne4 r2 e3\ne4 r3 e0\n",
}


def named(name, contents):
    return contents.map(lambda content: [InputFile(name, content)])


def with_one_spoilt(files):
    def spoil(name):
        sound = {other: text.encode() for other, text in files.items()}
        return texts(files[name]).map(
            lambda content: [InputFile(*file) for file in (sound | {name: content}).items()]
        )

    return st.sampled_from(list(files)).flatmap(spoil)


IMPORTS = {
    "triples": named("facts.csv", tables(TRIPLES) | damaged("facts.csv", TRIPLES)),
    "officeholders": named("holders.csv", tables(HOLDERS)),
    "scorecard": named("card.csv", tables(SCORES))
    | named("card.yaml", documents(CARD).map(lambda header: header + b"\n...\n65,9,Lane\n")),
    "voteview": named("HS_members.csv", tables(SEATS)),
    "legislators": named("legislators-current.yaml", documents([MEMBER])),
    "governors": named("executive/lane.yml", documents(GOVERNOR)),
    "kgap": with_one_spoilt(KGAP),
}


class WrittenError(Exception):
    """Rolls back an import that Neo4j has taken, so that each example meets the same graph."""


def stop_before_commit(_, done, total):
    if done == total:
        raise WrittenError


@pytest.mark.parametrize("kind", IMPORTERS)
@seeded(30)
@given(data=st.data())
def test_an_odd_file_is_imported_or_refused_in_our_own_words(desk, kind, data):
    files, importer = data.draw(IMPORTS[kind]), IMPORTERS[kind]
    choices = {
        name: st.booleans() for name in ("skip_bad", "add_unknown") if name in importer.options.model_fields
    }
    options = importer.options(**data.draw(st.fixed_dictionaries(choices)))
    with pytest.raises((InvalidInputError, WrittenError)):
        import_files(desk.graph, kind, files, options, "ana", stop_before_commit)


ROWS = """id,title,text,date,authors,outlet,url,label
a1,A bill,Ted Cruz spoke.,2024-03-05,By Ann Lee and Bo Ray,The Post,https://post.example/a?b=c,left
"""
FEED = """<?xml version="1.0" encoding="utf-8"?><rss><channel><title>The Post</title>
<item><title>A bill</title>
<link>https://post.example/a</link><pubDate>Tue, 05 Mar 2024 10:00:00 GMT</pubDate>
<author>a@b.c (Ann Lee)</author>
<description><![CDATA[<p>Ted Cruz <b>spoke</b>.</p>]]></description></item></channel></rss>"""
STATED = {
    "@type": "NewsArticle",
    "headline": "A bill",
    "datePublished": "2024-03-05",
    "author": [{"name": "Ann Lee"}],
}
ALLSIDES = {
    "ID": "a1",
    "content_original": "Cruz spoke.",
    "source_url": "www.post.example",
    "date": "2019-01-01",
}


def page_stating(stated):
    script = f'<script type="application/ld+json">{json.dumps(stated)}</script>'
    return PAGE.replace("</head>", f"{script}</head>").encode()


ARTICLE_FILES = {
    "rows.csv": tables(ROWS) | damaged("rows.csv", ROWS),
    "answer.json": documents(
        {"status": "ok", "articles": [ARTICLE | {"authors": ["Ann Lee"], "html": "<p>Hi"}]}
    ),
    "feed.xml": texts(FEED),
    "page.html": texts(PAGE) | reshaped(STATED).map(page_stating),
    "story.txt": texts(ARTICLE["text"]) | st.binary(),
}


def assert_stored_or_explained(source):
    """Nothing is fetched: a link stays a link."""
    items = list(Intake(Web()).unfetched([source]))
    for item in items:
        if isinstance(item, Entry):
            assert item.article.paragraphs and Article.model_validate_json(item.article.model_dump_json())
            # What the pipeline asks of it next.
            url_key(item.article.url), foreign_language(item.article.text), (item.publisher or "").encode()
        elif not isinstance(item, Link):
            assert item.status == "failed" and item.reason
    return items


@pytest.mark.parametrize("name", ARTICLE_FILES)
@seeded(50)
@given(data=st.data())
def test_an_odd_file_gives_articles_or_says_why_not(name, data):
    assert assert_stored_or_explained(InputFile(name, data.draw(ARTICLE_FILES[name])))


@pytest.mark.parametrize(
    "content",
    [
        FEED.replace("A bill", "A bill &#xD83D;&#xDE00; &#99999999999;"),
        FEED.replace("Tue, 05 Mar 2024 10:00:00 GMT", "0000-01-01T00:00:00Z"),
        f'{{"text": "Cruz spoke.", "topic": {"[" * 600}{"]" * 600}}}',
    ],
    ids=["halves of a character", "the year 0", "deep lists"],
)
def test_an_odd_detail_does_not_cost_the_article(content):
    (item,) = assert_stored_or_explained(InputFile("upload", content.encode()))
    assert item.article.text.endswith("Cruz spoke.")


def as_archive(document):
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w:xz") as archive:
        member = tarfile.TarInfo("data/jsons/a1.json")
        member.size = len(document)
        archive.addfile(member, io.BytesIO(document))
    return file.getvalue()


SEMEVAL = {
    "article.txt": "Cruz spoke.<SEP>He left.\n",
    "ground_truth.txt": "True\n",
    "fold/fold_1.txt": "0\n",
}
CORPORA = st.one_of(
    named("jsons/a1.json", documents(ALLSIDES)),
    named("allsides.tar.xz", overwritten(as_archive(json.dumps(ALLSIDES).encode()))),
    with_one_spoilt(SEMEVAL),
)


@seeded(50)
@given(files=CORPORA)
def test_an_odd_corpus_gives_articles_or_says_why_not(tmp_path_factory, files):
    folder = tmp_path_factory.mktemp("corpus")
    for file in files:
        (folder / file.name).parent.mkdir(exist_ok=True)
        (folder / file.name).write_bytes(file.content)
    with suppress(InvalidInputError):
        assert_stored_or_explained(str(folder))


NEWS = (
    "Sen. Ted Cruz (R-Texas) said that he would not vote, and “Ben Ray Luján,” a Democrat, agreed.\n"
    "If the House acts, Mr Obama’s aide will give her the bill, according to BETO O'ROURKE of the G.O.P."
)
WHOLE = st.text(st.sampled_from([char for char in CHARACTERS if char not in "\0\ud800\udc80"]), max_size=3)
PROSE = st.one_of(
    # The parser is slow on long texts.
    spliced(NEWS, WHOLE | scraps.map(lambda scrap: scrap[:60])),
    st.lists(st.sampled_from(NEWS.split()) | WHOLE, min_size=5).map(" ".join),
)


@st.composite
def articles(draw):
    fields = {"text": draw(PROSE), "title": draw(st.none() | PROSE), "date": draw(st.none() | st.dates())}
    try:
        return Article.parse(fields)
    except InvalidInputError:
        reject()


@pytest.fixture(scope="module")
def annotator(shared_store):
    return annotator_for(shared_store.graph, Settings())


@seeded(120)
@given(article=articles())
def test_mentions_and_tuples_lie_inside_their_paragraph(annotator, caplog, article):
    (found,), end_of_last = annotator.annotate([article]), (0, 0)
    for mention in found.mentions:
        assert end_of_last <= (mention.paragraph, mention.start) and mention.start < mention.end
        assert mention.end <= len(article.paragraphs[mention.paragraph])
        assert mention.text == mention.text.strip() and any(map(str.isalpha, mention.text))
        end_of_last = mention.paragraph, mention.end
    for claim in found.claims:
        first, last = claim.sentence
        assert (
            claim.subject
            and claim.predicate
            and 0 <= first < last <= len(article.paragraphs[claim.paragraph])
        )
        spans = [span for chunk in claim.chunks for span in (*chunk.head, *chunk.phrase)]
        assert all(first <= start < end <= last for start, end in spans)
        assert all(first <= start < last for _, start, _ in claim.participants)
    graph = knowledge_base(article.paragraphs, [claim.skeleton for claim in found.claims])
    assert bool(graph.edges) == bool(found.claims)
    # NewsIE logs a sentence that one of its rules failed on, and goes on.
    assert caplog.records == []


@seeded(30)
@given(article=articles())
def test_a_line_comes_back_unchanged_beside_its_tuples(annotator, caplog, article):
    found = extract_lines(annotator.model, article.paragraphs)
    assert {one.sentence for one in found} <= set(article.paragraphs)
    assert caplog.records == []
