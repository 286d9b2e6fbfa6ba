"""LSA: counts, weights, factors, queries and clusters."""

import math
import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import adjusted_rand_score
from sklearn.metrics.pairwise import cosine_similarity

from mlsteps.core import InputError, start
from mlsteps.core.data.text_loading import load_texts
from mlsteps.core.text.questions import ChoiceQuestion
from mlsteps.core.topics.documents.examples import word_table
from mlsteps.core.topics.documents.language import places_of_words, words_of
from mlsteps.core.topics.documents.steps import Phase
from mlsteps.core.topics.documents.worked import marked

# In each language, four texts on space and then four on baking, written for this test.
FOREIGN = {
    "pl": """Rakieta leci na orbitę i do księżyca. | Satelita jest na orbicie, a rakiety już nie ma.
        | Księżyc i satelity widać w teleskopie. | Przez teleskop widać rakietę oraz księżyc.
        | Chleb jest z mąki i drożdży. | Drożdże są w cieście, a mąka w chlebie.
        | Piekarz piecze chleby z mąką. | To drożdże piekarza do chleba.""",
    "hu": """A rakéta a Hold felé repül. | Egy műhold és egy rakéta is van az űrben.
        | A távcső a Holdat és a műholdat mutatja. | Az űr tele van rakétákkal és műholdakkal.
        | A kenyér lisztből és élesztőből készül. | Az élesztő és a liszt a tésztában van.
        | A pék a tésztát és a lisztet keveri. | A pékek kenyér nélkül nem élnek.""",
    "ru": """Ракета летит к Луне и на орбиту. | Спутник уже на орбите, а ракеты нет.
        | Луну и спутники видно в телескоп. | В телескопе мы видим ракету и Луну.
        | Хлеб пекут из муки и дрожжей. | Дрожжи уже в тесте, а мука на столе.
        | Пекарь месит тесто для хлеба. | У пекаря нет муки и хлеба.""",
    "zh": """火箭飞向月球的轨道。 | 卫星和火箭进入了轨道。 | 望远镜可以看到月球和卫星。
        | 我们用望远镜观察火箭。 | 面包需要面粉和酵母。 | 酵母让面团变大。
        | 师傅用面粉做面团。 | 师傅每天烤面包。""",
}
ROCKETS = {"pl": "rakietami", "hu": "rakétát", "ru": "ракетами", "zh": "火箭"}


def invented(count, vocabulary, length=12):
    random = np.random.RandomState(count)
    chances = 1 / np.arange(5, vocabulary + 5)
    drawn = random.choice(vocabulary, (count, length), p=chances / chances.sum())
    return [" ".join(f"w{word}" for word in row) for row in drawn]


def test_nine_titles_by_hand():
    run = start("documents")
    story, words = run.story, run.story.corpus.words
    assert " ".join(words) == "astronauts bake bread dough launch moon orbit pizza rocket yeast"
    # "Dough for bread, dough for pizza": bread is in three titles, and the others in two.
    assert story.corpus.counts.toarray()[7].tolist() == [0, 0, 1, 2, 0, 0, 0, 1, 0, 0]
    two, three = 1 + math.log(10 / 3), 1 + math.log(10 / 4)
    dough = 2 * two / math.hypot(three, 2 * two, two)
    assert story.weighted.matrix[7, 3] == pytest.approx(dough)
    assert "74% of the counts are 0" in run.frame(Phase.COUNTS).caption.text  # 67 of 90.


def test_the_textbook_idf_without_scaling():
    story = start("documents", idf="plain", unit_length=False).story
    assert story.weighted.matrix[7, 3] == pytest.approx(2 * math.log(9 / 2))


@pytest.mark.parametrize(
    ("count", "vocabulary", "length"),
    [(30, 80, 12), (300, 40, 12), (500, 3000, 30), (1500, 450, 12), (2500, 2000, 200)],
)
def test_texts_to_weights_agree_with_scikit_learn(count, vocabulary, length):
    texts = invented(count, vocabulary, length)
    found = start("documents", texts, k=6, min_documents=1).frame(Phase.FACTORS).report()
    counter, peer = TfidfVectorizer(), TruncatedSVD(6, algorithm="arpack", random_state=0)
    weights = peer.fit_transform(counter.fit_transform(texts))
    assert found["words"] == counter.get_feature_names_out().tolist()
    np.testing.assert_allclose(found["singular_values"], peer.singular_values_, rtol=1e-9)
    np.testing.assert_allclose(found["components"], peer.components_, atol=1e-7)
    np.testing.assert_allclose(found["weights"], weights, atol=1e-7)


@pytest.mark.parametrize("example", ["nine-titles", "eight-subjects"])
def test_the_examples_agree_with_scikit_learn_on_the_same_matrix(example):
    run = start("documents", example=example)
    found, matrix = run.frame().report(), run.story.weighted.matrix
    peer = TruncatedSVD(found["settings"]["k"], algorithm="arpack", random_state=0)
    weights = peer.fit_transform(matrix)
    np.testing.assert_allclose(found["weights"], weights, atol=1e-9)
    words = np.array(found["words"])
    assert [top[:3] for top in found["topics"]] == words[
        np.argsort(-peer.components_)[:, :3]
    ].tolist()
    query = peer.transform([words == found["query"]["text"]])
    cosines = np.sort(cosine_similarity(query, weights)[0])[::-1]
    np.testing.assert_allclose(found["query"]["cosines"], cosines[:10], atol=1e-9)


TIED = {
    "a ring": [f"w{at} w{(at + 1) % 420}" for at in range(420)],
    "ten copies": [text.replace("w", copy) for copy in "abcdefghij" for text in invented(50, 60)],
    "forms": invented(450, 900) + [f"a{at // 20} b{at // 20} w9" for at in range(240)],
    "two kinds": [" ".join(f"w{at % 2}x{i}" for i in range(210)) for at in range(410)],
}


@pytest.mark.parametrize("k", [2, 6])
@pytest.mark.parametrize("kind", TIED)
def test_a_repeated_singular_value_is_found_as_often_as_it_occurs(kind, k):
    story = start("documents", TIED[kind], k=k).story
    every = np.linalg.svd(story.weighted.matrix.toarray(), compute_uv=False)
    np.testing.assert_allclose(story.analysis.singular_values, every[every > 1e-6][:k])
    topics = story.analysis.components
    np.testing.assert_allclose(topics @ topics.T, np.eye(len(topics)), atol=1e-8)


def test_documents_that_share_no_word_give_the_same_topics_every_time():
    texts = [f"a{at} b{at}" for at in range(450)]
    first, second = (start("documents", list(texts), min_documents=1).story for _ in range(2))
    np.testing.assert_array_equal(first.analysis.components, second.analysis.components)


@given(st.lists(st.text("abAB1é_ ,-—'\n", max_size=25), max_size=8))
def test_counts_match_a_naive_count(texts):
    texts = ["ab ba", "ab bb", *texts]
    corpus = start("documents", texts, language="none", min_documents=1).story.corpus
    naive = [
        Counter(w for w in re.findall(r"[^\W_]+", text.lower()) if len(w) > 1 and w[0] != "1")
        for text in texts
    ]
    assert corpus.rows.tolist() == [at for at, each in enumerate(naive) if each]
    for row, counts in zip(corpus.rows, corpus.counts.toarray(), strict=True):
        assert {w: n for w, n in zip(corpus.words, counts, strict=True) if n} == naive[row]


def test_words_in_several_scripts():
    assert words_of("ŻÓŁĆ, Ёлка; tűz! हिन्दी") == ["żółć", "елка", "tűz", "हिन्दी"]
    assert words_of("机器学习的Python书") == ["机器", "器学", "学习", "python", "书"]
    assert words_of("z\u0307ona") == ["żona"]
    assert list(places_of_words("A 学习")) == [(0, 1, "a"), (2, 4, "学习")]


@pytest.mark.parametrize("language", FOREIGN)
def test_other_languages_part_into_their_subjects(language):
    texts = FOREIGN[language].split("|")
    found = start("documents", texts, query=ROCKETS[language]).frame().report()
    assert found["languages"] == [language]
    assert found["labels"] == [0] * 4 + [1] * 4
    assert sorted(found["query"]["rows"][:4]) == [0, 1, 2, 3]
    assert not all(found["query"]["shares_a_word"][:4])


def test_a_query_finds_titles_that_share_no_word_with_it():
    frame = start("documents").frame(Phase.QUERY)
    query = frame.report()["query"]
    assert sorted(query["rows"][:4]) == [0, 1, 2, 3]
    assert query["shares_a_word"][:4] == [row in (0, 1) for row in query["rows"][:4]]
    assert "finds document 3" in frame.caption.text


def test_an_unknown_query_finds_nothing():
    frame = start("documents", query="the zebra").frame(Phase.QUERY)
    assert "finds nothing" in frame.caption.text
    assert frame.report()["query"]["rows"] == []


@pytest.mark.parametrize(("query", "rows"), [("virus fever", 100), ("virus server", 125)])
def test_a_second_word_settles_the_meaning(query, rows):
    found = start("documents", example="two-meanings", query=query).frame().report()
    assert all(rows <= row < rows + 25 for row in found["query"]["rows"][:5])


def test_the_clusters_are_the_eight_subjects():
    found = start("documents", example="eight-subjects").frame().report()
    assert adjusted_rand_score(np.arange(200) // 25, found["labels"]) > 0.95
    telling = ["planet", "butter", "goal", "melody", "patient", "computer", "soil", "bank"]
    assert all(word in name for word, name in zip(telling, found["clusters"], strict=True))


def test_results_are_null_until_their_step():
    early = start("documents").frame(Phase.TF_IDF).report()
    assert early["idf"]
    assert [early[key] for key in ("topics", "weights", "query", "labels")] == [None] * 4


def test_a_document_with_no_counted_word_is_left_out_and_stated():
    run = start("documents", ["red fox", "the of", None, "red hen", "fox hen"])
    frame = run.frame()
    assert [each is None for each in frame.report()["weights"]] == [False, True, True, False, False]
    assert "2 with no counted word" in frame.summary
    assert list(frame.columns()) == ["text", "topic 1", "topic 2", "cluster"]


def test_too_many_topics_are_cut_to_what_the_matrix_has():
    frame = start("documents", k=50).frame(Phase.PRODUCT)
    assert "at most 9 topics" in frame.caption.notes[0].text
    analysis = frame.story.analysis
    rebuilt = analysis.weights @ analysis.components
    np.testing.assert_allclose(rebuilt, frame.story.weighted.matrix.toarray(), atol=1e-9)


def test_a_stop_word_of_another_language_does_not_make_that_the_language():
    corpus = start("documents", ["car engine", "automobile engine", "car wheel"]).story.corpus
    assert "car" in corpus.words


def test_words_can_be_left_out_in_any_form():
    assert "rocket" not in start("documents", ignore="Rockets, pizza").story.corpus.words


AWKWARD = {
    "twins": ["red fox", "red fox"],
    "strangers": ["aa", "bb", "cc", "dd", "ee"],
    "three pairs": ["aa bb", "aa bb", "cc dd", "cc dd", "ee ff", "ee ff"],
    "many equal": ["aa bb cc"] * 500,
    "many strangers": [f"w{at}" for at in range(450)],
    "low rank": [" ".join(f"w{at % 2}x{i}" for i in range(210)) for at in range(410)],
    "markup": ["<b>bold</b> &amp; 😀 fox", "<i>fox</i> bold 😀"],
}


@pytest.mark.parametrize("settings", [{}, {"k": 1}, {"model": "grid", "max_iterations": 3}])
@pytest.mark.parametrize("kind", AWKWARD)
def test_awkward_texts_get_words_for_every_step(kind, settings):
    run = start("documents", AWKWARD[kind], **settings)
    for index in range(run.reach() + 1):
        frame = run.frame(index)
        frame.prepare()
        assert "nan" not in frame.caption.text.lower()
        assert frame.arithmetic
        assert not re.search(r"\b1 (document|word|topic|cluster)s", frame.caption.text)
        assert frame.report()["step"] == index
    assert run.frame(0).question.prompt.endswith("?")


@pytest.mark.parametrize(
    ("texts", "settings", "cause"),
    [
        (["only one document"], {"language": "none"}, "one document"),
        (["12 34", "!?"], {}, "fewer than two different words"),
        (["aa bb", "cc dd"], {"min_documents": 2}, "lower that setting"),
        (["aa bb", "bb aa"], {"idf": "plain"}, "another idf"),
    ],
)
def test_texts_that_allow_no_topics_get_a_sentence(texts, settings, cause):
    with pytest.raises(InputError, match=cause):
        start("documents", texts, **settings)


@pytest.mark.parametrize("example", ["eight-subjects", "grid"])
def test_the_intruder_is_from_another_subject_than_the_four(example):
    table, run = word_table(min_documents=2), start("documents", example=example)
    subjects = dict(zip(table.column("word").values, table.label.values, strict=True))
    games = set()
    for step in range(9):
        question = run.frame(step).question
        assert isinstance(question, ChoiceQuestion)
        about = [subjects[word] for word in question.options]
        odd = about.pop(question.answer)
        assert len(set(about)) == 1
        assert odd not in about
        assert all(f"“{word}”" in question.reason for word in question.options)
        games.add(frozenset(question.options))
    assert len(games) >= 4


def test_the_arithmetic_works_the_clicked_cell():
    run = start("documents")
    scene = run.scene.at(Phase.TF_IDF).with_look(row=7, word="dough")
    blocks = type(run.frame(2))(scene, run).arithmetic
    assert blocks[0].source.endswith(r"1 + \ln \frac{1 + 9}{1 + 2} = 2.204")
    assert blocks[1].source.endswith(r"\frac{2 \cdot 2.204}{5.2877} = 0.8336")
    assert len(blocks[-1].rows) == 10


def test_the_word_table_has_a_row_a_word():
    table = word_table()
    subjects = dict(zip(table.column("word").values, table.label.values, strict=True))
    assert (subjects["telescope"], subjects["garlic"]) == ("astronomy", "cooking")
    assert (table.names("id"), len(table.names("feature"))) == (("word",), 12)


def test_the_command_line_reads_a_file_of_lines(cli, tmp_path):
    (path := tmp_path / "lines.txt").write_text("\n".join(invented(40, 30)))
    found = cli("run", "documents", path, "--set", "k=3", "--json").json
    assert (len(found["topics"]), np.shape(found["weights"])) == (3, (40, 3))
    assert found["status"] == "done"


def test_documents_go_by_the_names_of_their_files(tmp_path):
    for name, text in {"fox": "red fox", "hen": "red hen", "both": "fox hen hen"}.items():
        (tmp_path / f"{name}.txt").write_text(text)
    run = start("documents", load_texts(tmp_path), query="red fox", k=3)
    assert "“fox.txt”" in run.frame(Phase.QUERY).caption.text
    names = [row[0] for row in run.frame(Phase.COUNTS).arithmetic[-1].rows]
    assert names == ["both.txt", "fox.txt", "hen.txt"]


def test_no_setting_is_left_automatic():
    found = start("documents", invented(40, 30)).frame(0).report()["settings"]
    assert (found["k"], found["clusters"], found["min_documents"]) == (4, 4, 2)
    assert None not in found.values()


def test_the_lit_line_follows_both_models():
    lsa, grid = start("documents"), start("documents", example="grid")
    assert [lsa.frame(step).line for step in Phase] == [0, 1, 2, 4, 4, 6, 7, 7, 8, 9]
    assert [grid.frame(step).line for step in (0, 1, -1)] == [3, 5, 5]


@pytest.mark.parametrize("step", [Phase.PRODUCT, Phase.TOPICS, Phase.QUERY])
def test_the_picture_marks_what_the_caption_and_the_arithmetic_are_about(step):
    frame = start("documents").frame(step)
    assert marked(frame) is frame
    frame = replace(frame, scene=frame.scene.with_look(folds=["arithmetic"]))
    look, formula = marked(frame).look, frame.arithmetic[0].source
    assert (look.row, look.word) != (None, None)
    if look.row is not None:
        assert f"document {look.row + 1}," in frame.caption.text
        assert f"{{{look.row + 1}}}" in formula
    if look.word is not None:
        assert f"“{look.word}”" in frame.caption.text
        assert f"{{{look.word}}}" in formula
