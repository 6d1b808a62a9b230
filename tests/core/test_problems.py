from core.problems import MAX_QUOTED, listed, quoted

QUESTION = "How satisfied are you overall with the quality of the {} during your first year at the university?"


def test_a_question_is_quoted_whole_and_a_longer_text_keeps_both_ends():
    assert quoted(QUESTION.format("library")) == f"“{QUESTION.format('library')}”"
    assert quoted("How satisfied with food", 12) == "“How s…h food”"
    assert len(quoted("x" * 10_000)) == MAX_QUOTED + 2


def test_a_list_says_a_long_shared_start_once():
    assert listed([QUESTION.format("library"), QUESTION.format("labs"), "age"]) == (
        f"“{QUESTION.format('library')}”, “…labs during your first year at the university?” and “age”"
    )
    assert listed(["floor area", "floor level", "x"], 2) == "“floor area”, “floor level” and 1 more"


def test_numbered_questions_keep_their_numbers_in_a_list():
    said = listed([f"Q1. {QUESTION.format('library')}", f"Q12. {QUESTION.format('labs')}"])
    assert said.endswith(" and “Q12. …labs during your first year at the university?”")
