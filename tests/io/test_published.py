"""Invented figures, laid out as agencies and programs publish theirs."""

import io
import pickle

import numpy as np
import pandas as pd
import pytest
import scipy.io

import gsptutor as gt
from gsptutor.series.samples import as_series
from tests.io.support import edges, read, written

NAN = np.nan
MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()  # noqa: SIM905


def line(*cells, mark=","):
    return mark.join(map(str, cells)) + "\n"


def aligned(*cells):
    return "".join(f"{cell:>7}" for cell in cells).rstrip() + "\n"


FIRST, SECOND, ALL = range(1, 13), range(13, 25), list(range(1, 25))
STATION = """Hilltop
Location: 450900E 207200N, Lat 51.761 Lon -1.262, 63 metres amsl
Estimated data is marked with a * after the value.
Missing data (more than 2 days missing in month) is marked by  ---.
Sunshine data taken from an automatic sensor marked with a #, otherwise from a recorder.
   yyyy  mm   tmax    tmin      af    rain     sun
              degC    degC    days      mm   hours
   1999  11    8.4     2.7       4    62.8     ---
   1999  12    3.2    -1.8      19     ---    40.1#
   2000   1    7.7*   -0.6      20    25.9*   61.0#  Provisional
Site closed
"""
BANK = """"Data Source","Indicators",

"Last Updated Date","2024-06-28",

"Country Name","Country Code","Indicator Name","Indicator Code","2001","2002","2003","2004",
"Aland","ALA","Births, total","SP.B","","","","",
"Korea, Rep.","KOR","Births, total","SP.B","","2.5","3.5","4",
"Freedonia","FRE","Births, total","SP.B","7","8","9","",
"""
STACKED = (
    "Entity,Code,Year,Rate\nAland,ALA,2001,1\nAland,ALA,2002,2\nKenya,KEN,2001,3\nKenya,KEN,2002,4"
)
SPOTS = "".join(
    f"1818;01;0{d};1818.00{d};{n:4};  -1.0;   0;1\n" for d, n in enumerate([-1, 65, -1, 37], 1)
)
SERIES = {
    "newest first": ("Date,Close\n03/02/2021,14\n03/01/2021,13\n02/26/2021,10", {}, [10, 13, 14]),
    "day first": (
        "Datum;Kurs\n02.03.2021;3,5\n01.03.2021;2,5\n01.02.2021;1,5",
        {},
        [1.5, 2.5, 3.5],
    ),
    "in no order": ("year,x\n2003,3\n2001,1\n2002,2", {}, [1, 2, 3]),
    "as they come": ("year,x\n2003,3\n2001,1\n2002,2", {"time": None}, [3, 1, 2]),
    "years of two digits": ("Month,x\nNov-68,1\nDec-68,2\nJan-69,3\nFeb-69,4", {}, [1, 2, 3, 4]),
    "short years, newest first": (
        "d,x\n1/3/21,5\n1/2/21,4\n12/31/20,3\n12/30/20,2",
        {},
        [2, 3, 4, 5],
    ),
    "hours come round": ("hour,x\n22,1\n23,2\n0,3\n1,4", {}, [1, 2, 3, 4]),
    "date and clock": (
        "Date,Time,x\n2024-01-02,00:00,3\n2024-01-01,23:00,2\n2024-01-01,9:00,1",
        {},
        [1, 2, 3],
    ),
    "prices": (
        'Date,Close/Last,Volume\n"Jan 04, 2024","$1,202.50",7\n"Dec 29, 2023",$998.00,9',
        {"column": "Close/Last"},
        [998, 1202.5],
    ),
    "three rows of headings": (
        "Price,Close,High\nTicker,ABC,ABC\nDate,,\n2024-01-02,1.5,2\n2024-01-03,null,3",
        {"column": "Close"},
        [1.5, NAN],
    ),
    "a dot for a gap": ("DATE,RATE\n2020-01-01,.\n2020-01-02,1.5\n2020-01-03,2", {}, [NAN, 1.5, 2]),
    "details, then spaces": (
        "Title:               Jobless Rate\nSource:              An Office of Statistics\n"
        "Date Range:          1948-01-01 to 1948-03-01\nNotes:               A rate, in per cent,"
        " of those\n                     16 years and older.\n\nDATE        VALUE\n"
        "1948-01-01    3.4\n1948-02-01    3.8\n1948-03-01    4.0\n",
        {},
        [3.4, 3.8, 4],
    ),
    "notes below": (
        'Year,Visitors\n2001,120\n2002,135\n\nSource: park office\n"In thousands, rounded"',
        {},
        [120, 135],
    ),
    "title with a comma": (
        "River level, annual means\nYear,Level\n2001,1.5\n2002,***\n2003,1.25",
        {"column": "level"},
        [1.5, NAN, 1.25],
    ),
    "station": (STATION, {"column": "rain"}, [62.8, NAN, 25.9]),
    "station's sun": (STATION, {"column": "sun"}, [NAN, 40.1, 61]),
    "units in line": (
        "Hilltop station, 120 m above sea level\nValues marked * are estimates; --- is none\n"
        "  year   rain\n           mm\n  1990   61.5\n  1991    ---\n  1992   47.7*\n"
        "  1993   70.2   Provisional\n",
        {},
        [61.5, NAN, 47.7, 70.2],
    ),
    "repeated code": (
        "Year,x\n2001,0.1\n2002,-9.99\n2003,0.3\n2004,-9.99",
        {},
        [0.1, NAN, 0.3, NAN],
    ),
    "stated code": (
        "Land and Ocean, January\nUnits: Degrees Celsius\nBase Period: 1901-2000\nMissing: -999\n"
        "Date,Anomaly\n185001,-0.4\n185002,-999\n185003,0.1",
        {},
        [-0.4, NAN, 0.1],
    ),
    "header in a comment": (
        "# Use freely, with credit\n#\n# year     mean      unc\n  1959   315.98     0.12\n"
        "  1960   316.91     0.12\n  1961   317.64     0.12",
        {},
        [315.98, 316.91, 317.64],
    ),
    "bounds beside it": (
        "Time,Anomaly (deg C),Lower confidence limit (2.5%),Upper confidence limit (97.5%)\n"
        "1850-01,-0.6,-0.9,-0.3\n1850-02,-0.3,-0.7,0.1",
        {},
        [-0.6, -0.3],
    ),
    "months across": (
        "Land-Ocean: Global Means\n"
        + line("Year", *MONTHS, "J-D", "DJF")
        + line(2001, *FIRST, 6.5, "***")
        + line(2002, 13, 14, *["***"] * 11, 13),
        {},
        ALL[:14],
    ),
    "their annual column": (
        line("Year", *MONTHS, "Annual") + line(2002, *SECOND, 18.5) + line(2001, *FIRST, 6.5),
        {"column": "Annual"},
        [6.5, 18.5],
    ),
    "months across, newest first": (
        line("Year", *MONTHS) + line(2002, *SECOND) + line(2001, *FIRST),
        {},
        ALL,
    ),
    "a listing with its header repeated": (
        "    GLOBAL Index in 0.01 degrees Celsius   base period: 1951-1980\n\n"
        "       sources:  stations 1880-07/2024\n\n"
        + " " * 92
        + "AnnMean\n"
        + aligned("Year", *MONTHS, "J-D", "Year")
        + aligned(2001, *FIRST, "****", 2001)
        + "\n"
        + aligned("Year", *MONTHS, "J-D", "Year")
        + aligned(2002, *SECOND, 18, 2002)
        + aligned("Year", *MONTHS, "J-D", "Year")
        + "\nDivide by 100 to get changes in degrees Celsius (deg-C).\n\n"
        "Example      --      Table Value :      40\n       change :    0.40 deg-C\n",
        {},
        ALL,
    ),
    "a season beside an unfinished year": (
        "Areal values from a grid\nLast updated 01-Mar-2003 10:01\n"
        + aligned("year", *map(str.lower, MONTHS), "win", "ann")
        + aligned(2001, *FIRST, "---", 6.5)
        + aligned(2002, *SECOND, 13, 18.5)
        + aligned(2003, 25, 26, *[""] * 10, 77),
        {},
        [*ALL, 25, 26],
    ),
    "months without headings": (
        "  2001  2002\n"
        + aligned(2001, *FIRST)
        + aligned(2002, *range(13, 24), -99.99)
        + "  -99.99\n  An index from a laboratory\n  Base period 1981 to 2010\n",
        {},
        ALL[:23],
    ),
    "no heading for the year": (
        aligned("", *MONTHS) + aligned(2001, *FIRST) + aligned(2002, 13, 14),
        {},
        ALL[:14],
    ),
    "months down and years across": (
        line("Month", 2001, 2002) + "".join(line(m, k, k + 12) for k, m in enumerate(MONTHS, 1)),
        {},
        ALL,
    ),
    "quarters across": ("Year,Q1,Q2,Q3,Q4\n2001,1,2,3,4\n2002,5,6,7,8", {}, ALL[:8]),
    "seasons": (
        "SEAS  YR   ANOM\n OND 1950  -0.6\n NDJ 1950  -0.8\n DJF 1951  -0.7",
        {},
        [-0.6, -0.8, -0.7],
    ),
    "years across": (
        "Country,Indicator,2001,2002,2003\nFreedonia,Births per 1000,4.5,4,3",
        {},
        [4.5, 4, 3],
    ),
    "a country by column=": (BANK, {"column": "Korea, Rep."}, [NAN, 2.5, 3.5, 4]),
    "a country by where=": (BANK, {"where": "fre"}, [7, 8, 9, NAN]),
    "a data bank": (
        "Series Name,Country Name,2001 [YR2001],2002 [YR2002],2003 [YR2003]\nBirths,Aland,..,2,3\n"
        ",,,,\n,,,,\nData from database: Indicators,,,,\nLast Updated: 06/28/2024,,,,\n",
        {},
        [NAN, 2, 3],
    ),
    "flags, years backwards": (
        "freq,unit,geo\\TIME_PERIOD\t2003 \t2002 \t2001 \nA,PC,DE\t3.5 p\t: \t1.5 be\n"
        "A,PC,FR\t: c\t2 \t1 \n",
        {"column": "A,PC,DE"},
        [1.5, NAN, 3.5],
    ),
    "one observation a row": (
        "DATAFLOW,LAST UPDATE,freq,geo,TIME_PERIOD,OBS_VALUE,OBS_FLAG\n"
        "E:X(1.0),21/03/24 23:00:00,Q,DE,2001-Q2,2.5,\n"
        "E:X(1.0),21/03/24 23:00:00,Q,DE,2001-Q1,1.5,p",
        {},
        [1.5, 2.5],
    ),
    "stacked countries": (STACKED, {"where": "Kenya"}, [3, 4]),
    "years, quarters and months": (
        '"Title","Prices: all items"\n"CDID","D7BT"\n"PreUnit",""\n"Unit","Index, 2015 = 100"\n'
        '"Release date","17-07-2024"\n"Next release","14 August 2024"\n"Important notes",\n'
        '"1988","49.6"\n"1989","52.2"\n"1988 Q1","48.6"\n"1988 JAN","1"\n"1988 FEB","2"\n',
        {},
        [1, 2],
    ),
    "German months": (
        "Tabelle: 61111-0002\nPreisindex: Deutschland, Monate;;;\n;;Index;Veränderung\n"
        ";;2020=100;in (%)\n2020;November;99,7;-0,3\n2020;Dezember;99,8;-\n2021;Januar;101,0;+1,2\n"
        "2021;Februar;...;...\n__________\n© Ein Amt, 2024\nStand: 01.02.2024 / 10:00:00\n",
        {"column": "Index"},
        [99.7, 99.8, 101, NAN],
    ),
    "French, newest first": (
        '"Libellé";"Indice";"Codes"\n"idBank";"001759970";""\n'
        '"Dernière mise à jour";"12/07/2024 08:45";""\n"Période";"";""\n'
        '"2024-02";"118.2";"A"\n"2024-01";"117.5";"A"\n"2023-12";"117.1";"A"',
        {},
        [117.1, 117.5, 118.2],
    ),
    "periods by code": (
        "Series ID,Year,Period,Value\nL14,2001,M12,1\nL14,2002,M01,2\nL14,2002,M02,3",
        {},
        [1, 2, 3],
    ),
    "counts with -1": (SPOTS, {"column": 4, "missing": -1}, [NAN, 65, NAN, 37]),
    "a mark in the last column": (
        "2023 11 2023.873  105.4  16.7   871\n2023 12 2023.958  114.2  17.9   619 *\n"
        "2024 01 2024.042  123.0  21.7   798 *",
        {"column": 3},
        [105.4, 114.2, 123],
    ),
    "from R": (
        '"","time","value"\n"1",1949,112\n"2",1949.083,118\n"3",1949.167,132',
        {},
        [112, 118, 132],
    ),
    "an average below": ("Year,x\n2001,1\n2002*,2\n2003 p,6\nAverage 2001-03,3", {}, [1, 2, 6]),
    "month, point, year": ("Monat,x\n11.2020,1\n12.2020,2\n1.2021,3\n2.2021,4", {}, [1, 2, 3, 4]),
    "flags in columns of their own": (
        "Data extracted on 01/02/2024,,,,,,\nDataset:,Jobs,,,,,\n,,,,,,\nTIME,2020,,2021,,2022,\n"
        "GEO (Labels),,,,,,\nAland,5.8,,6.3,b,5.6,\nFreedonia,15.5,d,:,,12.9,d\n,,,,,,\n"
        "Special value,,,,,,\n:,not available,,,,,\nb,break in time series,,,,,\n",
        {"column": "Freedonia"},
        [15.5, NAN, 12.9],
    ),
    "a row of field widths": (
        "agency\tsite_no\tdatetime\tflow\n5s\t15s\t20d\t14n\nA\t016\t2024-01-01\t512\n"
        "A\t016\t2024-01-02\t498\nA\t016\t2024-01-03\t470\n",
        {},
        [512, 498, 470],
    ),
    "dates as numbers": ("ID;WHEN;TMK\n44;20200102;2.5\n44;20200101;1.5", {}, [1.5, 2.5]),
    "a loss in brackets": ("Year,x\n2001,1.5\n2002,(2.25)\n2003,($3)", {}, [1.5, -2.25, -3]),
    "a dash among the units": ("Year,x\n-,%\n2001,1\n2002,2", {}, [1, 2]),
    "a number among the units": ("Year,x\n,1000\n2001,1\n2002,2", {"column": "x"}, [1, 2]),
    "units above months": ("month,x\nname,mm\nJan,1\nFeb,2", {}, [1, 2]),
    "a heading again as a note": ("Month,Soap sold\n2001-01,1\n2001-02,2\n\nSoap sold", {}, [1, 2]),
    "a small table above": (
        "lat,lon,height\n52.5,13.4,38\n\ntime,x\n2024-01-01T00:00,1\n2024-01-01T01:00,ND\n"
        "2024-01-01T02:00,3",
        {},
        [1, NAN, 3],
    ),
    "a buoy": (
        "#YY  MM DD hh mm WDIR WSPD\n#yr  mo dy hr mn degT m/s\n2020 06 28 18 10 110  3.0\n"
        "2020 06 28 17 50 120   MM\n2020 06 27 23 55 130  1.0",
        {"column": "WSPD"},
        [1, NAN, 3],
    ),
    "the year's mean is called Year": (
        aligned("", *MONTHS, "YEAR") + aligned(2001, *FIRST, 9.5) + aligned(2002, *SECOND, 8.5),
        {},
        ALL,
    ),
    "short French months": ("Mois;x\nfévr.-21;3\njanv.-21;2\ndéc.-20;1", {}, [1, 2, 3]),
    "rows that two cells name": (
        "land,kind,2001,2002,2003\nA,p,1,2,3\nA,q,4,5,6\nB,p,7,8,9",
        {"column": "A q"},
        [4, 5, 6],
    ),
    "a year as a heading": ("Month,2019\nJan,4.5\nFeb,5\nMar,3", {}, [4.5, 5, 3]),
}


@pytest.mark.parametrize("kind", SERIES)
def test_series_as_published(tmp_path, kind):
    text, keywords, expected = SERIES[kind]
    np.testing.assert_array_equal(gt.read_series(written(tmp_path, text), **keywords), expected)


@pytest.mark.parametrize(
    ("text", "keywords", "question"),
    [
        ("2019\n4.5\n5.25\n3.75", {}, "header=True"),
        ("2019\n4\n5\n3", {}, "header=True"),
        ("0\n7.25\n8.5\n9.0", {}, "header=True"),
        (SPOTS, {}, "column="),
        ("Year,x\n2001,-1.5\n2002,(2.25)", {}, "beside numbers with a minus"),
        ("Year,Index,Change\n2001,99.5,1\n2002,101.5,2", {}, "any of 'Index', 'Change'"),
        (SPOTS, {"column": 4}, "missing=-1"),
        ("x\n3\n9999\n5\n4", {}, "missing=9999"),
        (BANK, {}, "'Korea, Rep.', 'Freedonia'"),
        (STACKED, {}, "'Aland', 'Kenya'. Choose one with where="),
        ("d,x\n01/02/2024,1\n02/01/2024,2", {}, "the day or the month"),
        (
            "year,x\n" + "".join(f"{2000 + k},1\n" for k in range(9)) + "All,9\n2010,1",
            {},
            "not a time",
        ),
    ],
)
def test_a_doubtful_series_is_a_question(tmp_path, text, keywords, question):
    with pytest.raises(ValueError, match=question):
        gt.read_series(written(tmp_path, text), **keywords)


def test_a_series_says_how_it_was_read_and_works_as_an_array(tmp_path):
    series = gt.read_series(written(tmp_path, SERIES["newest first"][0], "prices.csv"))
    assert "Time: 'Date', from 02/26/2021 to 03/02/2021. The rows were put" in repr(series)
    assert repr(series[1:]) == "array([13., 14.])"
    assert type(series + 1) is type(pickle.loads(pickle.dumps(series))) is np.ndarray
    assert type(series.mean()) is np.float64


CLUBS = ",Chess,Choir,Rowing\nAna,1,0,1\nBo,1,1,0\nCy,0,1,0\nDi,1,0,1\n"
MEMBERS = "Ana-Chess Ana-Rowing Bo-Chess Bo-Choir Chess-Di Choir-Cy Di-Rowing"
GRAPHS = {
    "litter": (",A,B,C,,\nA,0,2,0,,\nB,2,0,1,,\nC,0,1,0,,\n,,,,,\n,,, -,,", "A-B:2 B-C"),
    "names last": ("A,B,C,\n0,1,1,A\n1,0,0,B\n1,0,0,C", "A-B A-C"),
    "names last, with a heading": ("A,B,C,who\n0,1,1,A\n1,0,0,B\n1,0,0,C", "A-B A-C"),
    "numbered and named": ("no,who,A,B,C\n1,A,0,1,1\n2,B,1,0,0\n3,C,1,0,0", "A-B A-C"),
    "ticks": (",A,B,C\nA,,x,x\nB,x,,\nC,x,,", "A-B A-C"),
    "two modes": (CLUBS, MEMBERS),
    "two modes, ticked": ("Name" + CLUBS.replace("1", "x").replace("0", ""), MEMBERS),
    "few ticks": (
        "Name,Chess,Choir,Rowing\nAna,,,x\nBo,x,,\nCy,x,,\nDi,x,,",
        "Ana-Rowing Bo-Chess Chess-Cy Chess-Di",
    ),
    "two modes, counted": (",p,q\na,3,0\nb,1,2\nc,0,4", "a-p:3 b-p b-q:2 c-q:4"),
    "counts": ("source,target,count\na,b,2\nb,c,5", "a-b:2 b-c:5"),
    "both ways": ("from,to,n\na,b,2\nb,a,2", "a-b:2"),
    "a total": ("from,to,n\na,b,2\nb,c,5\nTotal,,7", "a-b:2 b-c:5"),
    "dated": ("when,who,what\n2024-01-01,a,p\n2024-01-02,a,q\n2024-01-02,b,q", "a-p a-q b-q"),
    "mixed ids": ("who,whom,n\nAna,7,2\n7,8,3\n8,9,4\nBo,Ana,5", "7-8:3 7-Ana:2 8-9:4 Ana-Bo:5"),
    "names at both rims": (
        "p,q,n\nAna,Bo,3\n1,2,4\n2,3,1\n3,4,2\nNew York,Rome,2",
        "1-2:4 2-3 3-4:2 Ana-Bo:3 New York-Rome:2",
    ),
    "a gene like a date": ("gene,with,kind\n1-Mar,A1,pp\n1-Mar,B2,pd", "1-Mar-A1 1-Mar-B2"),
    "R's aggregate": ("Group.1,Group.2,x\na,b,2\nb,c,3", "a-b:2 b-c:3"),
    "units below names": ("from,to,flow\nname,name,kg\na,b,2\nb,c,3", "a-b:2 b-c:3"),
    "a title": ("Calls,,\nfrom,to,n\na,b,2\nb,c,5", "a-b:2 b-c:5"),
    "Gephi": (
        "Source,Target,Type,Id,Label,Weight\n1,2,Directed,0,,3\n2,3,Directed,1,,1",
        "1>2:3 2>3",
    ),
}


@pytest.mark.parametrize("kind", GRAPHS)
def test_a_table_gives_one_graph_whichever_way_it_comes(tmp_path, kind):
    text, expected = GRAPHS[kind]
    frame = pd.read_csv(io.StringIO(text))
    cells = pd.read_csv(io.StringIO(text), header=None)
    cells.to_excel(tmp_path / "g.xlsx", header=False, index=False)
    assert edges(read(tmp_path, text)) == expected
    assert edges(gt.read_graph(tmp_path / "g.xlsx")) == expected
    assert edges(gt.Graph(frame)) == edges(gt.read_graph(frame)) == expected


def test_projections(tmp_path):
    assert edges(read(tmp_path, CLUBS, project="rows")) == "Ana-Bo Ana-Di:2 Bo-Cy Bo-Di"
    assert edges(read(tmp_path, CLUBS, project="columns")) == "Chess-Choir Chess-Rowing:2"
    listed = "source,target\n" + MEMBERS.replace("Chess-Di", "Di-Chess").replace(
        "Choir-Cy", "Cy-Choir"
    )
    listed = listed.replace(" ", "\n").replace("-", ",")
    assert edges(read(tmp_path, listed, project="target")) == "Chess-Choir Chess-Rowing:2"
    with pytest.raises(ValueError, match="needs a two-mode graph"):
        read(tmp_path, "a,b\nb,c", project="source")


def test_a_square_table_with_other_names_across_is_a_question(tmp_path):
    text = ",1,2,3\nAna,0,1,0\nBo,1,0,1\nCy,0,1,0"
    with pytest.raises(ValueError, match=r"format='matrix' if .* format='two-mode'"):
        read(tmp_path, text)
    assert edges(read(tmp_path, text, format="matrix")) == "Ana-Bo Bo-Cy"


def test_a_data_frame_keeps_its_own_names():
    frame = pd.DataFrame({"u": [(0, 0), "1"], "v": ["1", 1], "count": [2, 3]}, index=[7, 3])
    assert gt.Graph(frame).nodes == ((0, 0), "1", 1)
    assert gt.Graph(frame[:0], nodes="ab").nodes == ("a", "b")
    assert (
        edges(gt.Graph(pd.DataFrame([("Ana", "Bo"), ("Cy", "Di"), ("Ed", "Fe")]))).count("-") == 3
    )


SENSORS = "700101,48.10,-1.70\n700950,48.11,-1.69\n700102,47.20,-3.10\n700951,47.21,-3.11\n"


@pytest.mark.parametrize("header", ["", "id,a,b\n", "sensorID,a,b\n", "wmo,a,b\n"])
def test_an_id_is_no_coordinate(tmp_path, header):
    for keywords in ({}, {"positions": "1,2"}):
        g = read(tmp_path, header + SENSORS, neighbours=1, **keywords)
        assert (g.nodes[1], g.components.tolist()) == (700950, [0, 0, 1, 1])
    frame = pd.read_csv(io.StringIO(header + SENSORS), header=0 if header else None)
    assert gt.neighbour_graph(frame, 1).components.tolist() == [0, 0, 1, 1]


def test_a_line_of_sizes_and_a_second_id_are_no_coordinates(tmp_path):
    rows = ["0.5,0.5", "0.5,1.5", "9.5,0.5", "9.5,1.5"]
    sized = "4,3,red,blue,green\n" + "".join(
        f"{row},0.5,0.5,{k // 2}\n" for k, row in enumerate(rows)
    )
    assert list(read(tmp_path, sized, neighbours=1).truth.values()) == [0, 0, 1, 1]
    twice = "rownames,pump,x,y\n" + "".join(f"{k},{k},{row}\n" for k, row in enumerate(rows, 1))
    assert "Coordinates: 'x', 'y'." in repr(read(tmp_path, twice, neighbours=1))


def test_degrees_and_minutes(tmp_path):
    text = "station,latitude,longitude\nN,48°06'N,1°42'W\nS,47°12'S,3°06'E\n"
    np.testing.assert_allclose(
        read(tmp_path, text, neighbours=1).positions, [[-1.7, 48.1], [3.1, -47.2]]
    )


@pytest.mark.parametrize(
    ("name", "values", "is_class"),
    [
        ("nodeSize", "5 5 9 9", False),
        ("floors", "1 1 2 2", False),
        ("value", "10 10 30 30", False),
        ("look", "#ff0000 #ff0000 #00ff00 #00ff00", False),
        ("Fill Colour", "red red blue blue", False),
        ("office", "Lyon Lyon Nice Nice", True),
        ("age group", "1 1 2 2", True),
    ],
)
def test_classes_come_only_from_what_looks_like_classes(tmp_path, name, values, is_class):
    rows = [line(*row) for row in enumerate(values.split(), 1)]
    table = written(tmp_path, line("id", name) + "".join(rows), "nodes.csv")
    assert bool(read(tmp_path, "1 2\n3 4\n2 3", node_table=table).truth) == is_class


def test_a_cell_array_of_matrices(tmp_path):
    cells = np.empty(2, dtype=object)
    cells[:] = [np.array([[0, 1], [1, 0]]), np.array([[0, 5], [5, 0]])]
    scipy.io.savemat(tmp_path / "g.mat", {"A": cells})
    with pytest.raises(ValueError, match=r"matrices 'A\{1\}', 'A\{2\}'\. Name one with weight="):
        gt.read_graph(tmp_path / "g.mat")
    assert edges(gt.read_graph(tmp_path / "g.mat", weight="A{2}")) == "0-1:5"


def test_a_dated_data_frame_is_a_series_too():
    frame = pd.DataFrame({"when": pd.date_range("2024-01-01", periods=4), "x": [1, 2, None, 9]})[
        ::-1
    ]
    dated = frame.set_index("when").x
    for data in (frame, dated, dated.rename_axis(None).to_period("D"), dated.tz_localize("CET")):
        np.testing.assert_array_equal(as_series(data), [1, 2, NAN, 9])
