import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eval_ud.errors import InputError
from eval_ud.tables import read_rows
from tests.helpers import write


def cells(path, text):
    return [row for _, row in read_rows(write(path, text))]


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("id\tgenre\ngöz-1\tnews\n", id="tabs"),
        pytest.param("id,genre\ngöz-1,news", id="commas"),
        pytest.param("\ufeffid;genre\r\ngöz-1;news\r\n", id="semicolons-from-windows"),
        pytest.param('"id","genre"\n"göz-1","news"\n', id="quotes"),
        pytest.param(' id , "genre" \n "göz-1" ,news\xa0\n', id="padding"),
        pytest.param(";;\nid;genre;\n;;\n\ngöz-1;news;\n", id="empty-rows-and-last-column"),
        pytest.param(",id,genre\n,göz-1,news\n", id="empty-first-column"),
        pytest.param("sep=;\nid;genre\ngöz-1;news\n", id="excel-hint"),
        pytest.param("id,genre\t\ngo\u0308z-1,news\t\n", id="decomposed-with-stray-tabs"),
    ],
)
def test_every_way_of_saving_gives_the_same_cells(tmp_path, text):
    assert cells(tmp_path / "t.csv", text) == [["id", "genre"], ["göz-1", "news"]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a;0,5\nb;1,5\n", [["a", "0,5"], ["b", "1,5"]]),
        ('a,"x;y"\nb,"z;w"\n', [["a", "x;y"], ["b", "z;w"]]),
        ('a\t"Go," I said\n', [["a", '"Go," I said']]),
        ("a,,c\n,b\n", [["a", "", "c"], ["", "b"]]),
        ("one column\n", [["one column"]]),
        ("", []),
    ],
)
def test_cells_keep_their_content_and_place(tmp_path, text, expected):
    assert cells(tmp_path / "t.csv", text) == expected


def test_a_row_has_the_number_of_its_first_line(tmp_path):
    rows = read_rows(write(tmp_path / "t.csv", '\na,"two\nlines"\n\nb,c\n'))
    assert list(rows) == [(2, ["a", "two\nlines"]), (5, ["b", "c"])]


def test_an_open_quote_is_reported_where_it_opens(tmp_path):
    with pytest.raises(InputError, match=r"t\.csv:2: .*quote"):
        cells(tmp_path / "t.csv", 'a,b\nc,"d\ne,f\n')


@given(
    st.lists(st.lists(st.text('ab"', min_size=1), min_size=2, max_size=4), max_size=5),
    st.sampled_from("\t;,"),
)
def test_what_the_csv_module_writes_is_read_back(tmp_path_factory, rows, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    assert cells(tmp_path_factory.getbasetemp() / "t.csv", text.getvalue()) == rows
