import io
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from core.problems import InputError
from core.progress import Cancelled, listening
from core.tables import AmbiguityError, read_table
from tests.typed_files import cells, read, readings

INPUTS = Path(__file__).parents[3] / "inputs"
EXPECTED = json.loads((INPUTS / "expected.json").read_text("utf-8"))
LONG = "".join(f"{i}.5,r{i},{i}\n" for i in range(150))


def named(kind):
    return [name for name, case in EXPECTED.items() if kind in case]


@pytest.mark.parametrize("name", named("equals"))
def test_a_file_equals_its_clean_twin(name):
    case, content = EXPECTED[name], (INPUTS / name).read_bytes()
    clean = pd.read_csv(INPUTS / case["equals"], keep_default_na=False, na_values=[""])
    frame = (readings(content)[0] if case.get("may_ask") else read(content)).frame
    pd.testing.assert_frame_equal(frame.astype(clean.dtypes), clean, rtol=1e-12)
    assert [dtype.kind in "if" for dtype in frame.dtypes] == [dtype.kind in "if" for dtype in clean.dtypes]


@pytest.mark.parametrize("name", named("error_mentions_any"))
def test_a_broken_file_is_refused_with_its_cause(name):
    with pytest.raises(InputError, match="(?i)" + "|".join(EXPECTED[name]["error_mentions_any"])):
        read_table(INPUTS / name)


@pytest.mark.parametrize("name", named("says_any"))
def test_what_was_assumed_is_said(name):
    said = " ".join(map(str, read_table(INPUTS / name).notices))
    assert any(words in said for words in EXPECTED[name]["says_any"])


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            "Рост, см;Вес, кг\n170,5;60,2\n180,5;70,1\n".encode("cp1251"),
            {"Рост, см": [170.5, 180.5], "Вес, кг": [60.2, 70.1]},
        ),
        ('"a" "b c"\n"1" 0.5 "x y"\n"2" 1.5 "z"\n', {"a": [0.5, 1.5], "b c": ["x y", "z"]}),
        (
            '"mpg" "cyl"\n"Mazda RX4" 21 6\n"Valiant" 18.1 6\n',
            {"Column 1": ["Mazda RX4", "Valiant"], "mpg": [21, 18.1], "cyl": [6, 6]},
        ),
        ('"a" "b"\n"1" 2 "say \\"hi\\""\n"2" 3 "x"\n', {"a": [2, 3], "b": ['say "hi"', "x"]}),
        ("x y\n1 234\n2 567\n", {"x": [1, 2], "y": [234, 567]}),
        ("Spring term\na\tb\tc\nx\t1\t2\n", {"a": ["x"], "b": [1], "c": [2]}),
        ("Spring term\na,b c\nx,1 234\n", {"a": ["x"], "b c": [1234]}),
        ("a b\n1,5 2\n2,5 3\n", {"a": [1.5, 2.5], "b": [2, 3]}),
        ("x   y\n1   2.5\n10  3.5\n", {"x": [1, 10], "y": [2.5, 3.5]}),
        ("code,n\n007,1\n120,2\n", {"code": ["007", "120"], "n": [1, 2]}),
        (
            "card,n\n12345678901234567,1\n12345678901234568,2\n",
            {"card": ["12345678901234567", "12345678901234568"], "n": [1, 2]},
        ),
        ("who,h,w\n,cm,kg\nA,170,60\nB,180,70\n", {"who": ["A", "B"], "h": [170, 180], "w": [60, 70]}),
        ("h,w\n-,-\n1,2\n", {"h": [1], "w": [2]}),
        ("a\tb\n0,435\t1,234\n0,5\t2,000\n", {"a": [0.435, 0.5], "b": [1.234, 2]}),
        ("a;b\n1.234;0,5\n12.345;1,5\n", {"a": [1234, 12345], "b": [0.5, 1.5]}),
        ('a,b\n"1,234",0.5\n', {"a": [1234], "b": [0.5]}),
        ("a,b\n1.234,x\n", {"a": [1.234], "b": ["x"]}),
        ("height\n1,5\n2,5\n", {"height": [1.5, 2.5]}),
        ("full name\nAnn Lee\nBo Wu\n", {"full name": ["Ann Lee", "Bo Wu"]}),
        ("sep=|\na|b\n1|2\n", {"a": [1], "b": [2]}),
        ("a,b\r1,2\r3,4\r", {"a": [1, 3], "b": [2, 4]}),
        ("a;b\n−1,5 €;(2)\n1’000,5 €;１２\n", {"a": [-1.5, 1000.5], "b": [-2, 12]}),
        ("a,b\n7.1%,1e-3\n1e1%,Inf\n", {"a": [0.071, 0.1], "b": [0.001, np.inf]}),
        ("a,b\n1,-\n-,None\n3,x\n", {"a": [1, None, 3], "b": ["-", "None", "x"]}),
        ('a, b\n1, "x, y"\n', {"a": [1], "b": ["x, y"]}),
        ('a,b\n5" disk,1\nx,2\n', {"a": ['5" disk', "x"], "b": [1, 2]}),
        (",x\n0,5\n1,6\n", {"x": [5, 6]}),
        ("a,,a,a (2)\n1,2,3,4\n", {"a": [1], "Column 2": [2], "a (3)": [3], "a (2)": [4]}),
        ("5.1,3.5,setosa\n4.9,3,setosa\n", {"Column 1": [5.1, 4.9], "Column 2": [3.5, 3], "Column 3": ["setosa"] * 2}),
        ("land,2019,2020\nA,1.5,2\nB,3,4\n", {"land": ["A", "B"], "2019": [1.5, 3], "2020": [2, 4]}),
        ("Date,1 May\nBy,Lab\n\na,b,c\n1,2,3\n4,5,6\n", {"a": [1, 4], "b": [2, 5], "c": [3, 6]}),
        ("# one, two, three, four\na,b\n1,2\n3,4\n", {"a": [1, 3], "b": [2, 4]}),
        ("a,b\n1,2\na,b\n3,4\n\nSource: the lab\n", {"a": [1, 3], "b": [2, 4]}),
        ("a,b\nAnn Lee,2\nBo Wu,\n", {"a": ["Ann Lee", "Bo Wu"], "b": [2, None]}),
        ("a,b\n1,\n2,\n", {"a": [1, 2], "b": [None, None]}),
    ],
)
def test_forms_that_are_easily_misread(content, expected):
    assert cells(content) == expected


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('a,b\n1,"open\n2,x\n3,y\n', "Line 2.*never closed"),
        ('a,b\n1,"open\n2,"x"\n3,y\n', "Line 2.*never closed"),
        (f'a,b,c\n{LONG}1,x,"open\n{LONG}', "Line 152.*never closed"),
        ('a,b\n1,"two\nlines"\n2,x\n3,y,z\n4,w\n', "Line 5 has 3 cells"),
        (f"a,b,c\n{LONG}1,5,x,2\n{LONG}", "Line 152 has 4 cells"),
        ("a,b\n1,5,2\n2,5,3\n", "Line 2 has 3 cells"),
        ("a,b,c\n1,2,3\n4,5\n6,7,8\n", "Line 3 has 2 cells"),
        (f"a,b,c\n{LONG}1,x\0,2\n", "Line 152 holds a NUL"),
        ("<html>\n<table>", "web page"),
        ('[{"a": 1}]', "JSON"),
        (" \n,,\n", "empty"),
        ((INPUTS / "libreoffice.xlsx").read_bytes()[:4] + (INPUTS / "libreoffice.xlsx").read_bytes()[900:], "damaged"),
        (b"PK\x03\x04broken", "damaged workbook"),
        ("a," * 25_001 + "b\n", "limit is 25,000"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_refusals_name_the_line_and_the_cause(content, words):
    with pytest.raises(InputError, match=words):
        read(content)


def test_limits_are_refused_before_the_work(tmp_path):
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(200 * 2**20 + 1)
    with pytest.raises(InputError, match="200 MB"):
        read_table(tmp_path / "large.csv")
    with pytest.raises(InputError, match="50 million cells"):
        read(("," * 999 + "1\n") * 50_200)
    with pytest.raises(InputError, match="cannot be opened"):
        read_table(tmp_path / "absent.csv")


@pytest.mark.parametrize(
    ("content", "readings"),
    [
        ("a\tb\nx\t1,234\n", [1.234, 1234]),
        ("a;b\nx;1.234\n", [1.234, 1234]),
        ("a,b,c\nx,5\ny,2,3\nz,2,3\n", [5]),
    ],
)
def test_each_answer_to_a_question_reads_the_file(content, readings):
    with pytest.raises(AmbiguityError) as asked:
        read(content)
    assert [cells(content, **options)["b"][0] for options in asked.value.answers.values()] == readings


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        ("ż,b\n1,2\n".encode("cp1250"), {"encoding": "cp1250"}, {"ż": [1], "b": [2]}),
        ("a:b\n1:2\n", {"separator": ":"}, {"a": [1], "b": [2]}),
        ("a,b\nc,d\n1,2\n", {"header_row": 2}, {"c": [1], "d": [2]}),
        ("a,b\nc,d\n", {"header_row": 0}, {"Column 1": ["a", "c"], "Column 2": ["b", "d"]}),
        ("a;b\n9999,0;x\n1,5;none\n", {"missing_codes": [9999, "none"]}, {"a": [None, 1.5], "b": ["x", None]}),
        ("a,b\n-9,1\n2.5,2\n", {"missing_codes": ["-9"]}, {"a": [None, 2.5], "b": [1, 2]}),
        ("a,b\n1.0,2\n", {"text_columns": ["a"]}, {"a": ["1.0"], "b": [2]}),
    ],
)
def test_options_overrule_the_file(content, options, expected):
    assert cells(content, **options) == expected


@pytest.mark.parametrize(
    "options",
    [{"encoding": "klingon"}, {"encoding": "ascii"}, {"separator": "ab"}, {"decimal": ";"}, {"header_row": 9}],
)
def test_bad_options_are_refused(options):
    with pytest.raises(InputError):
        read("é,b\n1,2\n", **options)


def test_a_stray_word_is_named_and_can_become_missing():
    content = 'a,b\n1,"x\ny"\n2,x\nabsent,x\n4,x\n'
    table = read(content)
    assert table.strays == ("a",)
    assert "“absent” (line 5)" in table.notices[0].text
    assert cells(content, strays_as_missing=["a"])["a"] == [1, 2, None, 4]


def test_a_number_in_another_notation_is_a_stray_and_not_a_guess():
    assert read("a;b\n1,5;1\n2,5;2\n3.5;3\n4,5;4\n").strays == ("a",)
    assert [notice.code for notice in read("a;b\n1,5;2.5\n").notices] == ["mixed_decimals"]


@pytest.mark.parametrize(
    ("last", "dropped"), [("Итого,6,15", True), (",6,15", True), ("Total,99,1", False), ("D,6,1", None)]
)
def test_a_totals_row_is_dropped_only_when_certain(last, dropped):
    content = f"who,a,b\nA,1,4\nB,2,5\nC,3,6\n{last}\n"
    table = read(content)
    assert (table.totals_dropped, len(table.frame), len(table.notices)) == (
        dropped,
        4 - bool(dropped),
        dropped is not None,
    )
    if dropped is not None:
        assert len(read(content, drop_totals=not dropped).frame) == 3 + dropped


def test_legacy_text_far_down_a_file_decides_the_encoding():
    content = "a,b,c\n" + LONG * 200 + "1.5,Утренняя группа студентов,2\n"
    assert cells(content.encode("cp1251"))["b"][-1] == "Утренняя группа студентов"


def test_a_very_wide_file_with_a_title_text_and_gaps():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 8_000)).round(2)).add_prefix("gene ")
    frame.iloc[::7, ::500] = np.nan
    frame.insert(300, "tissue", ["liver", "lung"] * 20)
    table = read_table(io.BytesIO(b"Expression\n\n" + frame.to_csv(index=False, na_rep="NA").encode()))
    assert table.reading.header_row == 3
    assert table.frame.equals(frame)


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1250", "Pohlaví;Výška\nžena;170\nmuž;181\n"),
        ("cp1254", "Şehir;Ağırlık\nMuğla;70\nİzmir;81\n"),
        ("cp1256", "المدينة;الوزن\nالقاهرة;70\nدمشق;81\n"),
        ("cp1257", "city;n\nKlaipėda;70\nŠiauliai;81\n"),
        ("cp949", "지역;체중\n서울;70\n부산;81\n"),
        ("cp874", "จังหวัด;น้ำหนัก\nเชียงใหม่;70\nภูเก็ต;81\n"),
        ("iso8859-2", "city;n\nElbląg;70\nŚwidnica;81\n"),
        ("cp932", "student name;department;score\n山田;Sales;70\nJohn;Research;81\n"),
        ("cp932", "student name;department;score\nAnn;田中 branch office;70\nJohn;Research;81\n"),
        ("gb18030", "student name;department;编号\nAnn;Sales;70\nJohn;Research;81\n"),
        ("cp1252", "name;Âge\nAnn;1\nJohn;2\n"),
        ("cp1252", "site;°C;µg\na;1;2\nb;4;3\n"),
        ("cp1252", "name;cost\nPeña;1\nTromsø;2\n"),
    ],
)
def test_legacy_text_is_read_right_or_offered(encoding, text):
    expected = cells(text)
    assert expected in [table.frame.to_dict("list") for table in readings(text.encode(encoding))]


def test_a_few_control_characters_leave_a_file_text():
    assert cells("name,age,score,mark\n\x1b[31mAnn\x1b[0m,20,5,1\nBo,31,7,2\n")["age"] == [20, 31]


def test_a_question_about_the_encoding_shows_the_words_that_differ():
    with pytest.raises(AmbiguityError, match="read right") as asked:
        read("site,°C,µg\na,1,2\n".encode("cp1252"))
    assert asked.value.answers["°C, µg · Windows-1252 (Western)"] == {"encoding": "cp1252"}


@pytest.mark.parametrize("name", ["qualtrics.csv", "merged_groups.xlsx", "labelled.sav"])
def test_reading_can_be_cancelled_at_any_of_its_checkpoints(name):
    heard = []
    with listening(heard.append):
        read_table(INPUTS / name)
    assert len(heard) >= 3
    for patience in (0, 1, 2):
        left = iter(range(patience))

        def listener(_, left=left):
            if next(left, None) is None:
                raise Cancelled

        with listening(listener), pytest.raises(Cancelled):
            read_table(INPUTS / name)
