import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gsptutor as gt
from tests.io.support import written


@pytest.mark.parametrize(
    "text",
    [
        "1.5\n-2\n30.25",
        "1,5\n-2\n30,25",
        "level\n1,5\n-2,0\n30,25",
        "water level\n1.5\n\n-2\n30.25\n",
        "Gauge 7, daily\n\nwater level (m)\n1.5\n-2\n30.25",
        "1.5, -2, 30.25",
        "1.5 -2 30.25",
        "# t x\n0.0 1.5\n0.1 -2\n0.2 30.25",
        "date,level\n2024-01-01,1.5\n2024-01-02,-2\n2024-01-03,30.25",
        "2024-01-01 10:00,1.5\n2024-01-01 11:00,-2\n2024-01-01 12:00,30.25",
        "01.02.2024;1,5\n02.02.2024;−2\n03.02.2024;30,25",
        "Station,Brest\nUnit,m\nSource,gauge\n\ndate,level\nJan,1.5\nFeb,-2\nMar,30.25",
        "t,x\n(s),(m)\n0,1.5\n1,-2\n2,30.25",
        'Report\n""\nlevel\n1.5\n-2\n30.25',
        "Zeit;Pegel\n0,0;1,5\n0,1;-2\n0,2;30,25",
        "Jan,1.5\nFeb,-2\nMar,30.25",
        "Time (s)\tU (V)\n0\t1.5\n1\t-2\n5\t30.25",
        "Year,Month,Level\n2000,1,1.5\n2000,2,-2\n2000,3,30.25\nMean,,9.9",
        ",0\n0,1.5\n1,-2\n2,30.25",
        '"x"\n"1" 1.5\n"2" -2\n"3" 30.25',
    ],
)
def test_the_one_column_of_values_is_found(tmp_path, text):
    assert gt.read_series(written(tmp_path, text)).tolist() == [1.5, -2, 30.25]


@pytest.mark.parametrize(
    "text", ["3\n4\n5", "x\n3\n4\n5", "Spots\n1700,3\n1701,4\n1702,5", "1\t3\n2\t4\n3\t5"]
)
def test_whole_numbers(tmp_path, text):
    assert gt.read_series(written(tmp_path, text)).tolist() == [3, 4, 5]


@pytest.mark.parametrize(
    "text", ["t,x\n1,4\n2,\n3,6", "4\nNA\n6", 'x\n4\n""\n6', "1;4\n2;n/a\n3;6", "x\n4\n#N/A\n6"]
)
def test_gaps_keep_their_place(tmp_path, text):
    np.testing.assert_array_equal(gt.read_series(written(tmp_path, text)), [4, np.nan, 6])


@pytest.mark.parametrize("text", ["NaN\n4\n6", "2024-01-01,\n2024-01-02,4\n2024-01-03,6"])
def test_a_gap_in_the_first_row(tmp_path, text):
    np.testing.assert_array_equal(gt.read_series(written(tmp_path, text)), [np.nan, 4, 6])


@pytest.mark.parametrize(
    ("text", "keyword", "value", "expected"),
    [
        ("day,low,high\n1,2,3\n2,4,5", "column", "HIGH", [3, 5]),
        ("x\n4\n-999\n6", "missing", None, [4, -999, 6]),
        ("5 2\n1 4", "column", 0, [5, 1]),
        ("20,5\n19,25\n21,5", "decimal", ",", [20.5, 19.25, 21.5]),
        ('t,x\n1,"1,500"\n2,"2,250"', "decimal", ".", [1500, 2250]),
        ("x\n1,500\n900\n2,250", "decimal", ".", [1500, 900, 2250]),
    ],
)
def test_an_ambiguous_file_names_its_keyword(tmp_path, text, keyword, value, expected):
    path = written(tmp_path, text)
    with pytest.raises(ValueError, match=f"{keyword}="):
        gt.read_series(path)
    assert gt.read_series(path, **{keyword: value}).tolist() == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("t,x\n1,4\n2,<5\n3,6", "row 3, 'x' is '<5'"),
        ("t,x\n1,4\n2,inf", "infinite"),
        ("year,x\n2001,$4\n2002,£5", "'£5', in another unit"),
        ("x\n#DIV/0!\n4\n5", "row 2, 'x' is '#DIV/0!'"),
        ("x\n", "holds numbers"),
    ],
)
def test_bad_series(tmp_path, text, message):
    with pytest.raises(ValueError, match=message):
        gt.read_series(written(tmp_path, text))


def test_a_number_can_stand_for_a_gap(tmp_path):
    series = gt.read_series(written(tmp_path, "4\n-999\n6"), missing=-999)
    np.testing.assert_array_equal(series, [4, np.nan, 6])


def test_a_workbook(tmp_path):
    table = pd.DataFrame({"when": pd.date_range("2024-01-01", periods=3), "x": [1.5, None, 3]})
    table.to_excel(tmp_path / "s.xlsx", index=False)
    np.testing.assert_array_equal(gt.read_series(tmp_path / "s.xlsx"), table.x)


@given(st.lists(st.floats(-1e9, 1e9), min_size=2, max_size=30), st.booleans())
def test_what_numpy_and_pandas_write_comes_back(tmp_path_factory, values, index):
    path = tmp_path_factory.mktemp("s") / "s.csv"
    np.savetxt(path, values)
    np.testing.assert_allclose(gt.read_series(path, missing=None), values, atol=1e-12)
    pd.Series(values, name="x").to_csv(path, index=index)
    np.testing.assert_allclose(gt.read_series(path, missing=None), values, atol=1e-12)
