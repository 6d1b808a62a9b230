"""Headers of several rows, what lies around a table, aligned columns and several tables."""

import pytest

from core.problems import InputError
from core.tables import AmbiguityError
from tests.typed_files import cells, notice, read

ROWS = [(f"r{i}", 20 + i * 7 % 13, f"{i * 37 % 11}.5", "ab"[i % 2]) for i in range(12)]
NAMES = "id,age,score,group"


def body(separator=",", rows=ROWS):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


CLEAN = cells(f"{NAMES}\n{body()}")


@pytest.mark.parametrize(
    "under",
    [
        "Kennung,Wie alt sind Sie?,Wie viele Punkte?,Welche Gruppe?",
        "编号,您的年龄,得分,组别",
        "string,int,float,factor",
        "<chr>,<dbl>,<dbl>,<fct>",
        "5s,2n,4n,1s",
        "s,c,c,d\nmeta,,,class",
        ",years,points,",
        'Identifier,Age in years,Test score,Study arm\n"{""a"":1}","{""a"":2}","{""a"":3}","{""a"":4}"',
        "---,---,---,---",
        "Text,Zahl,Zahl,Text",
        "Person,Age,Result,Arm",
        ",Open-Ended Response,,Response",
    ],
)
def test_rows_under_the_names_are_no_cases(under):
    assert cells(f"{NAMES}\n{under}\n{body()}") == CLEAN


def test_question_text_and_units_describe_their_columns():
    table = read(f"{NAMES}\nid,How old are you?,Your score?,Arm\n,years,points,\n{body()}")
    assert table.descriptions == {"age": "How old are you? years", "score": "Your score? points", "group": "Arm"}
    assert (table.reading.header_row, table.reading.header_height) == (1, 3)


@pytest.mark.parametrize("first", ["r,absent,absent,a", "r,absent,ill,b", "r,,,c", "r,<5,<0.1,c", "r,absent,absent,"])
def test_a_first_case_without_numbers_stays(first):
    assert len(read(f"{NAMES}\n{first}\n{body()}").frame) == 13


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("id,Before,,arm\n,min,max,", ["id", "Before min", "Before max", "arm"]),
        (",Before,Before,\nid,min,max,arm", ["id", "Before min", "Before max", "arm"]),
        ("id,Men,,arm\n,2023,2024,", ["id", "Men 2023", "Men 2024", "arm"]),
        ("Report\n\n,2023,2024,\nid,n,n,arm", ["id", "2023 n", "2024 n", "arm"]),
        ("id,Rate these,,Arm?\n,Tea,Coffee,Response", ["id", "Rate these Tea", "Rate these Coffee", "Arm? Response"]),
    ],
)
def test_a_header_of_two_rows_is_joined(header, names):
    assert cells(f"{header}\n{body()}") == dict(zip(names, CLEAN.values(), strict=True))


def test_a_header_of_three_rows():
    header = ",North,,,,South,,,\n,2023,,2024,,2023,,2024,\ntown,m,f,m,f,m,f,m,f\n"
    rows = [(f"t{i}", *((i * j * 7) % 23 for j in range(1, 9))) for i in range(1, 9)]
    expected = [f"{a} {b} {c}" for a in ("North", "South") for b in (2023, 2024) for c in "mf"]
    assert list(cells(header + body(rows=rows))) == ["town", *expected]


def test_the_user_gives_the_headers_rows():
    content = f"case,Body,Test,Study\nname,mass,result,arm\n{body()}"
    assert list(cells(content, header_height=2)) == ["case name", "Body mass", "Test result", "Study arm"]
    assert len(read(content, header_height=1).frame) == len(read(content, restored_rows=[2]).frame) == 13
    with pytest.raises(InputError, match="from 1 to 6 rows"):
        read(content, header_height=0)


@pytest.mark.parametrize(
    "above",
    [
        "# a,b,c,d\n# e,f,g,h",
        "// made by,the lab,in,May",
        "; a,b,c,d\n; e,f,g,h",
        "A title\n\n% a,b,c,d\n% e,f,g,h",
        "\n".join(f"# note {i}, and more; of it" for i in range(150)),
        "These data were collected in May, by the second class, near the river, in the rain",
        "One, two, three, four, five and six were measured.\nAsk first.",
        "Station,Kelby,Height,140\nOpened,1961,Closed,never",
        "Site,Kelby,Owner,The council\n",
    ],
    ids=lambda text: text[:20],
)
def test_comments_and_prose_above_the_table(above):
    table = read(f"{above}\n{NAMES}\n{body()}")
    assert table.frame.to_dict("list") == CLEAN
    assert not any(row.restorable for row in table.set_aside)


@pytest.mark.parametrize("first", ["#", "# of pets", "% cover"])
def test_a_name_may_start_like_a_comment(first):
    assert list(cells(f"{first},age,score,group\n{body()}")) == [first, "age", "score", "group"]


def test_comments_among_the_rows_and_notes_below():
    content = f"{NAMES}\n{body(rows=ROWS[:5])}# reset\n{body(rows=ROWS[5:])}\nBy the lab, in our town\n"
    assert cells(content) == CLEAN
    assert cells(content, restored_rows=[7])["id"][5] == "# reset"


@pytest.mark.parametrize(
    "content",
    [
        "id age\tscore group\n" + "".join(f"{a}  {b} \t{c}   {d}\n" for a, b, c, d in ROWS),
        "id\t\tage\tscore\tgroup\n" + "".join(f"{a}{chr(9) * (1 + b % 2)}{b}\t{c}\t{d}\n" for a, b, c, d in ROWS),
        "A study of twelve people, in May\nIt has four columns\n\n  id  age  score  group\n" + body("    "),
        "Four words of title\nid age score group\n" + body(" "),
        "# by the lab\n# id age score group\n" + body(" "),
        "Some prose, and more.\n" * 20 + "id age score group\n" + body(" "),
    ],
    ids=range(6),
)
def test_columns_aligned_with_spaces_and_tabs(content):
    assert cells(content) == CLEAN


def test_aligned_cells_may_hold_single_spaces():
    content = "Home town      Mean age\nNew York       31.5\nOslo           40\nRio de Janeiro  28\nBath           51\n"
    assert cells(content) == {
        "Home town": ["New York", "Oslo", "Rio de Janeiro", "Bath"],
        "Mean age": [31.5, 40, 28, 51],
    }


@pytest.mark.parametrize(
    ("content", "names", "said"),
    [
        ("a\tb\nx\t1\t2\ny\t3\t4\n", ["Column 1", "a", "b"], "row names"),
        ("a\tb c\n5\t1\t2\n7\t3\t4\n", ["a", "b", "c"], "“b c” was taken for two names"),
        ("a;b\nx;1;2\nx;3;4\n", ["a", "b", "Column 3"], "The last column"),
    ],
)
def test_a_header_one_name_short(content, names, said):
    table = read(content)
    assert list(table.frame) == names
    assert said in notice(table, "short_header").text


@pytest.mark.parametrize(
    ("between", "name"),
    [("\ncity,price", "city, price"), ("Prices\ncity,price", "Prices"), (",,,\nPrices,,,\n,,,\ncity,price", "Prices")],
)
def test_a_second_table_is_named_and_offered(between, name):
    content = f"{NAMES}\n{body() * 10}{between}\nOslo,4.5\nBath,3\nRome,8\n"
    first = read(content, dropped_rows=[2])
    assert (first.frame.shape, first.reading.tables[1]) == ((119, 4), name)
    (answer,) = notice(first, "tables").answers.values()
    assert cells(content, **{"dropped_rows": [2]} | answer) == {"city": ["Oslo", "Bath", "Rome"], "price": [4.5, 3, 8]}


def test_a_wider_table_below_does_not_hide_the_first():
    content = f"city,price\nOslo,4.5\nBath,3\n\n{NAMES}\n{body()}"
    assert list(cells(content)) == ["city", "price"]
    assert cells(content, table_number=2) == cells(content, header_row=5) == CLEAN
    with pytest.raises(AmbiguityError, match="no table 3"):
        read(content, table_number=3)


@pytest.mark.parametrize("between", ["\n", f"\n{NAMES}\n", "\nr,absent,absent,a\n"])
def test_one_table_in_two_parts(between):
    table = read(f"{NAMES}\n{body()}{between}{body()}")
    assert (len(table.frame), table.reading.tables) == (24 + ("absent" in between), ())


def test_a_list_of_the_variables_below_is_another_table():
    content = f"{NAMES}\n{body()}\nvariable,meaning\nage,years lived\nscore,test result\n"
    assert cells(content) == CLEAN
    assert list(cells(content, table_number=2)) == ["variable", "meaning"]


def test_a_question_of_several_choices_names_a_column_for_each():
    rows = [(100 + i * i, "Tea" if i % 2 else "", "Coffee" if i % 3 else "") for i in range(9)]
    assert list(cells(f"id,Drinks?,\n,Tea,Coffee\n{body(rows=rows)}")) == ["id", "Drinks? Tea", "Drinks? Coffee"]


def test_a_header_that_is_the_last_comment_and_accents_written_apart():
    assert cells("# by the lab\n# x,cafe\u0301\n1,2\n3,5\n```\n") == {"x": [1, 3], "caf\u00e9": [2, 5]}


@pytest.mark.parametrize("above", ["# survey", "Report of the survey\nMade by hand on 3 May\n"])
def test_blank_cells_in_aligned_columns_keep_their_places(above):
    lines = [
        "site id  depth  temp",
        "A         12.5   8.1",
        "B               10.2",
        "C          7.7",
        "D           11   7.5",
    ]
    text = "\n".join([above, *lines])
    assert cells(text) == {"site id": list("ABCD"), "depth": [12.5, None, 7.7, 11], "temp": [8.1, 10.2, None, 7.5]}


def test_a_blank_cell_far_down_aligned_columns():
    found = cells("site  depth  temp\n" + "A      12.5   8.1\nB       2.5   3.1\n" * 90 + "B            10.2\n")
    assert (found["depth"][-2:], found["temp"][-2:]) == ([2.5, None], [3.1, 10.2])


def test_a_table_as_r_prints_it():
    text = "             len n\nRed oak     21.0 6\nAsh          2.8 4\nOld elm row 21.4 7\n"
    assert cells(text) == {"Column 1": ["Red oak", "Ash", "Old elm row"], "len": [21, 2.8, 21.4], "n": [6, 4, 7]}


def test_years_beside_a_word_under_headings_are_names():
    table = read(",People,,,Area\nTown,2020,2021,2022,km2\na,51,63,75,9\nb,14,15,19,30\nc,88,81,70,4\n")
    assert list(table.frame) == ["Town", "People 2020", "People 2021", "People 2022", "Area km2"]


def test_a_short_footnote_with_a_comma():
    assert cells(f"{NAMES}\n{body()}\nAnmerkung: vorläufig, ungeprüft\n© Amt\n") == CLEAN


@pytest.mark.parametrize("last", ["2003", "9999"])
def test_a_code_among_years_does_not_make_the_first_case_a_header(last):
    rows = [("N1", "Ann", 2006), ("N2", "Bo", 1985), ("N3", "Cy", 2000), ("N4", "Di", last)]
    table = read("Employee No.,Name (as recorded by HR),Year of the PhD (9999 = unknown)\n" + body(rows=rows))
    assert table.frame["Employee No."].tolist() == ["N1", "N2", "N3", "N4"]


def test_columns_are_renamed_unless_the_name_is_taken():
    table = read(f"{NAMES}\n{body()}", renamed_columns={"age": "years", "score": "group", "absent": "x"})
    assert list(table.frame) == ["id", "years", "score", "group"]
