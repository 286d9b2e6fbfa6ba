"""The forms of a word count as one, and other words stay apart."""

from collections import defaultdict
from itertools import combinations

import pytest

from mlsteps.core import start
from mlsteps.core.topics.documents.word_forms import stemmer

# Spaces separate words, and colons the forms of one word.
WORDS = {
    "en": """star:stars galaxy:galaxies match:matches day:days movie:movies house:houses
        virus:viruses gas:gases bus:buses lens:lenses menu:menus hero:heroes shoe:shoes
        new news plan:plans plane:planes part:parts party:parties bas bass bath bathe""",
    "hu": """bank:bankok:banknak:banktól:bankot:bankokat:bankkal:bankban bán
        kamat:kamatot:kamattal:kamatok:kamatokat:kamata kamra:kamrák:kamrában
        vár:várat:várban:várakat város:városok:városban hitel:hitelt:hiteleket hit:hitet
        kutya:kutyák:kutyát:kutyával:kutyákkal:kutyája macska:macskát:macskák
        király:királyok:királyt:királlyal királynő:királynők forint:forintban:forintot
        kert:kertben:kertek keret:keretek:keretben állat:állatok:állatot áll
        ablak:ablakok:ablakban tehén:tehenek:tehenet kávé:kávét:kávék part:parton párt:pártok""",
    "pl": """kot:kota:kotem:kotami:kotów system:systemu:systemy:systemem:systemach
        problem:problemy:problemów rakieta:rakiety:rakietę:rakiet bank:banku:bankiem:banki
        droga:drogi:drogą kotlet:kotlety bankiet:bankiety""",
    "ru": """кот:кота:котом:котами система:систем:системы:системой:системами
        атом:атома:атомы:атомов проблема:проблем:проблемы армия:армии:армией:армий
        новый:нового:новому:новых котлета:котлеты банк:банков:банком банкет:банкеты""",
}


def words_in(language):
    return [word.split(":") for word in WORDS[language].split()]


@pytest.mark.parametrize("language", WORDS)
def test_forms_are_grouped_into_their_words(language):
    words = words_in(language)
    forms = [form for word in words for form in word]
    stem_of, found = stemmer(forms, [language]), defaultdict(list)
    for form in forms:
        found[stem_of(form)].append(form)
    assert list(found.values()) == words


@pytest.mark.parametrize("language", WORDS)
def test_any_two_forms_meet_in_the_texts_or_in_a_query(language):
    for word in words_in(language):
        for one, other in combinations(word, 2):
            for forms in ([one, other], [one], [other]):
                stem_of = stemmer(forms, [language])
                assert stem_of(one) == stem_of(other), (one, other, forms)


def test_a_hungarian_word_that_ends_like_a_case_is_counted_with_its_forms():
    texts = ["A bank kamatot emelt.", "A bankok és a kamat.", "Egy hitel is van kamattal."]
    corpus = start("documents", texts, language="hu", min_documents=2).story.corpus
    assert corpus.words == ("bank", "kamat")
    assert corpus.counts.toarray().tolist() == [[1, 1], [1, 1], [0, 1]]
