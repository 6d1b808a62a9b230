"""Long names that start alike keep the part that differs: in charts, pickers and buttons, on screen and in reports."""

import html
import json
import random
import re

import numpy as np
import pandas as pd
import pytest

from pages.document.formats import shortened, told_apart
from pages.document.names import TableNames
from tests.pages.visitor import PAGES, Visitor, plain

TOPICS = ["food", "rooms", "tutors", "buses", "gym", "exams", "fees", "labs"]
AT_THE_END = "How satisfied are you, all things considered and over the past year, with the {}"
IN_THE_MIDDLE = "How satisfied are you, all in all, with the {} that this university offered in the past academic year?"
CHIP = 30  # letters that the browser shows of a picker's words


def answers(question):
    random = np.random.default_rng(0)
    traits = random.normal(size=(240, 2))
    items = np.clip(np.rint(3 + np.repeat(traits, 3, axis=1) + random.normal(0, 0.7, (240, 6))), 1, 5)
    frame = pd.DataFrame(items + random.normal(0, 0.2, items.shape).round(2))
    frame[6] = random.choice(
        [question.format(topic).replace("How satisfied are", "Happy were") for topic in TOPICS[:3]], 240
    )
    frame[7] = np.where(frame[0] + (frame[3] - 3) ** 2 + random.normal(0, 0.5, 240) > 4, "yes", "no")
    return frame.set_axis([question.format(topic) for topic in TOPICS], axis=1)


def texts_in(value):
    if isinstance(value, str):
        yield html.unescape(value).replace("<br>", " ")
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from texts_in(part)


def short_texts(visitor):
    yield from texts_in([json.loads(chart["content"]) for chart in visitor.charts if "content" in chart])
    yield from (plain(button.label) for button in visitor.app.button)
    for picker in [*visitor.app.selectbox, *visitor.app.multiselect]:
        yield from (words[:CHIP] for words in picker.options)


def has_lost_its_topic(text):
    is_a_name = re.search("How s|Happy w|past|academic", text)
    return bool(is_a_name) and not any(topic[:3] in text for topic in TOPICS)


@pytest.mark.parametrize("question", [AT_THE_END, IN_THE_MIDDLE], ids=["end", "middle"])
def test_every_tab_and_report_keeps_the_part_that_differs(question):
    visitor, lost, cut = Visitor().upload(answers(question)), set(), dict.fromkeys(PAGES, 0)
    for page in PAGES:
        for tab in visitor.go(page).tabs:
            texts = list(short_texts(visitor.tab(tab)))
            if tab == "At this round":
                texts += short_texts(visitor.set("View", "regions"))
            assert not visitor.app.error, (page, tab)
            lost |= {(page, tab, text) for text in texts if has_lost_its_topic(text)}
            cut[page] += sum("…" in text for text in texts)
        in_report = list(
            texts_in([json.loads(html.unescape(f)) for f in re.findall('data-figure="(.*?)"', visitor.report())])
        )
        assert page == "data" or any("…" in text for text in in_report)
        lost |= {(page, "report", text) for text in in_report if has_lost_its_topic(text)}
    assert not lost
    assert min(cut.values()) > 20


def test_names_inside_other_text_give_way_to_it():
    food, rooms = (AT_THE_END.format(topic) for topic in TOPICS[:2])
    names = TableNames(pd.DataFrame(columns=[food, rooms, "age"]))
    assert names.shorten(f"log({food})", 24) == "log(…food)"
    assert names.shorten(f"{food} × {rooms}", 30) == "…food × …rooms"
    assert names.shorten(f"age × {rooms}²", 30) == "age × …rooms²"
    assert names.shorten(f"log({food})", 30, fill=True) == "log(How satisfied are…food)"
    assert names.shorten("A sentence of our own, with no name in it", 20) is None


@pytest.mark.parametrize("longest", [20, 28, 60])
def test_grids_of_questions_stay_distinct(longest):
    stems = [
        "How satisfied are you with the",
        "How important to you is the",
        "How satisfied were you at first with the",
    ]
    for seed in range(30):
        pick = random.Random(seed)
        ending = pick.choice(["", "?", " that this university offered in the past academic year?"])
        names = [f"{stem} {topic}{ending}" for stem in pick.sample(stems, 2) for topic in pick.sample(TOPICS, 5)]
        short = told_apart(names, longest)
        assert len(set(short)) == len(names), short
        assert max(map(len, short)) <= longest


def test_numbered_questions_keep_their_numbers_and_their_topics():
    names = [f"Q{number}. {AT_THE_END.format(topic)}" for number, topic in enumerate(TOPICS[:3], 9)]
    assert told_apart([*names, "Age"], 28) == ["Q9. …food", "Q10. …rooms", "Q11. …tutors", "Age"]
    frame = answers(AT_THE_END)
    frame.columns = [f"Q{number}. {name}" for number, name in enumerate(frame, 11)]
    visitor = Visitor().upload(frame).go("pca").tab("Variables")
    (circle,) = json.loads(visitor.charts[-1]["content"])["panels"]
    assert [label["text"] for label in circle["layout"]["annotations"]] == [f"Q{n}" for n in range(11, 17)]
    assert "Q12. …rooms Q13. …tutors" in visitor.text
    assert "Q11 Q12 Q13 Q14 Q15 Q16" in visitor.tab("Talent × load").text


def test_a_name_is_cut_between_words_where_that_wastes_little():
    assert shortened("Computational intelligence", 18) == "Computational…"
    assert shortened("The characteristically long one", 18) == "The characteristi…"
    sentence = "How far do you agree that the course has met all of your expectations"
    assert shortened(sentence, 50) == "How far do you agree…all of your expectations"


def test_arrows_with_long_names_are_numbered_and_have_a_key():
    visitor = Visitor().upload(answers(AT_THE_END)).go("pca").tab("Variables")
    (circle,) = json.loads(visitor.charts[-1]["content"])["panels"]
    assert [label["text"] for label in circle["layout"]["annotations"]] == list("123456")
    assert "2. …rooms 3. …tutors" in visitor.text


def test_numbered_questions_are_cut_once_however_often_they_differ():
    asked = [(topic, term) for term in (1, 2) for topic in ("laboratories", "library")]
    names = [f"Q{n}. How satisfied were you with the {a} during term {b}?" for n, (a, b) in enumerate(asked, 1)]
    assert told_apart(names, 22) == [
        "Q1. …laboratories…",
        "Q2. …library during…",
        "Q3. …laboratories…",
        "Q4. …library during…",
    ]
