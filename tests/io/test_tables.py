import bz2
import gzip
import lzma
import pickle
import re
import unicodedata
import zipfile

import networkx as nx
import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gsptutor as gt
from gsptutor.graph.checks import TooLargeError
from gsptutor.io import files
from tests.io.support import edges, read, written

CLEAN = "source,target,weight\nZoë,007,1.5\n007,NA,2\nNA,Zoë,1250.25\nNA,Bo,3\n"
SEMICOLONS = CLEAN.replace(",", ";")
SAVED = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "aligned": "  " + CLEAN.replace(",", "   ").replace("\n", " \n "),
    "spaces around": CLEAN.replace(",", " , "),
    "quotes": re.sub(r"[^,\n]+", r'"\g<0>"', CLEAN),
    "decimal commas": SEMICOLONS.replace(".", ","),
    "thousands points": SEMICOLONS.replace(".", ",").replace("1250", "1.250"),
    "thousands spaces": SEMICOLONS.replace(".", ",").replace("1250", "1\xa0250"),
    "thousands commas": CLEAN.replace("1250.25", '"1,250.25"'),
    "capitals": CLEAN.replace("source,target,weight", "SOURCE,Target ,WEIGHT"),
    "other words": CLEAN.replace("source,target,weight", "wer,wen,Gewicht"),
    "no header": CLEAN.partition("\n")[2],
    "header in a comment": "# " + CLEAN,
    "reversed": "\n".join(",".join(line.split(",")[::-1]) for line in CLEAN.split()),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "Windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "separate accent": CLEAN.replace("Zoë", unicodedata.normalize("NFD", "Zoë"), 1),
    "blank rows": "\n" + CLEAN.replace("2\n", "2\n\n  \n,,\n") + ",,\n\n",
    "comments": "% one\n#two\n" + CLEAN.replace("2\n", "2 # three\n# a, b, c\n"),
    "title": "Friends, as of May\n\n" + CLEAN,
    "details": "Exported;today\nBy;me\n;;\n" + SEMICOLONS,
    "title and other words": "Survey,,\n" + CLEAN.replace("source,target,weight", "who,whom,n"),
    "told to Excel": "sep=;\n" + SEMICOLONS,
    "empty column": CLEAN.replace("\n", ",\n"),
    "empty first column": re.sub("(?m)^(?=.)", ",", CLEAN),
    "units": CLEAN.replace("weight\n", "weight\n,,kg\n"),
    "total": CLEAN + "Total,,1256.75\n",
    "footnote": CLEAN + "\nSource: a survey\n",
    "two headers": "Ends,,Numbers\n" + CLEAN,
    "Markdown": re.sub("(?m)^(.+)$", r"| \1 |", CLEAN.replace(",", " | ")).replace(
        "\n", "\n|---|---|--:|\n", 1
    ),
    "joined files": CLEAN.replace("NA,Bo", "source,target,weight\nNA,Bo"),
    "gzip": gzip.compress(CLEAN.encode()),
    "bzip2": bz2.compress(CLEAN.encode(), 5),
    "xz": lzma.compress(CLEAN.encode()),
}


@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving_gives_the_same_graph(tmp_path, way):
    g = read(tmp_path, SAVED[way])
    assert g.nodes == ("Zoë", "007", "NA", "Bo")
    assert edges(g) == "007-NA:2 007-Zoë:1.5 Bo-NA:3 NA-Zoë:1250.25"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a b", "a-b"),
        ("1 2\n2 3", "1-2 2-3"),
        ("1 2 1\n2 3 1\n3 1 1", "1-2 1-3 2-3"),
        ("1 2\t4\n2 3\t5\n3 4\t6\n4 1\t7", "1-2:4 1-4:7 2-3:5 3-4:6"),
        ("Ana,Bo\nBo,Cy", "Ana-Bo Bo-Cy"),
        ("Ana,1\n1,2\n2,Ana", "1-2 1-Ana 2-Ana"),
        ("1,2\n2,3\n3,1\n\nCy,Di", "1-2 1-3 2-3 Cy-Di"),
        ("a,b\nAna,Bo\n1,2\n2,3\n3,4", "1-2 2-3 3-4 Ana-Bo"),
        ("A1,B2\n1-Mar,C3\n2-Sep,D4", "1-Mar-C3 2-Sep-D4 A1-B2"),
        ("Results, second wave\na b 1\nb c 2\nc a 4", "a-b a-c:4 b-c:2"),
        ("from,to\na,b\nb,c\n\nCompiled by the office, May 2020", "a-b b-c"),
        ("name,friend\nAna,Bo\nBo,Cy", "Ana-Bo Bo-Cy"),
        ("gene1,gene2\nTP53,MDM2", "MDM2-TP53"),
        ("gene1,gene2\ngene2,gene3", "gene1-gene2 gene2-gene3"),
        ("user1,user2\nuser7,user8\nuser8,user9", "user1-user2 user7-user8 user8-user9"),
        ("node1,node2\nnode7,node8\nnode8,node1", "node1-node2 node1-node8 node7-node8"),
        ("0,1\nAna,Bo\nBo,Cy", "Ana-Bo Bo-Cy"),
        (",0,1\n0,5,6\n1,6,7\n2,7,8", "5-6 6-7 7-8"),
        (",0,1\n0,Ana,Bo\n1,Bo,Cy", "Ana-Bo Bo-Cy"),
        ('"from" "to"\n"1" "a" "b"\n"2" "b" "c"', "a-b b-c"),
        ("V1,V2,V3\n1,2,5\n2,3,6\n3,4,7\n4,1,8", "1-2:5 1-4:8 2-3:6 3-4:7"),
        ("ID,Node,Target,Weight,ProjectID\n0,7,8,,3\n1,8,9,,3", "7-8 8-9"),
        ("source,target\n1,2.0\n2,3.0", "1-2 2-3"),
        ("from,to,tags\na,b,x|y\nb,c,x|z", "a-b b-c"),
        ("Calls, May\nBy me, too\nwer;wen;n\na;b;1,5\nb;c;2,5\nc;d;3,5", "a-b:1.5 b-c:2.5 c-d:3.5"),
        (
            "Li, W.;Ng, A.\nNg, A.;Roy, B.\nRoy, B.;Li, W.",
            "Li, W.-Ng, A. Li, W.-Roy, B. Ng, A.-Roy, B.",
        ),
        ("a\tb\tx,y,z\nb\tc\tx,y,w\nc\ta\tu,y,z", "a-b a-c b-c"),
        ("from,to,note\na,b,they met at school\nb,c,they work side by side", "a-b b-c"),
        ("Von;Nach\nAna;Bo\nBo;Cy", "Ana-Bo Bo-Cy"),
        ("V1,V2\nS01,S02\nS02,S03", "S01-S02 S02-S03"),
        ("V1,V2\nV3,V4\nV4,V5", "V1-V2 V3-V4 V4-V5"),
        ("i,j\nAna,Bo\nBo,Cy", "Ana-Bo Bo-Cy"),
        ("a,b\nc,d\nd,e", "a-b c-d d-e"),
        ('"","X1","X2","X3"\n"1",5,6,2\n"2",6,7,3\n"3",7,8,4\n"4",8,9,1', "5-6:2 6-7:3 7-8:4 8-9"),
        ("1.000e+00 2.000e+00\n2.000e+00 1.000e+01\n1.000e+01 1.000e+00", "1-10 1-2 10-2"),
        ("SUID,interaction,name,weight\n7,pp,a (pp) b,2\n8,pd,b (pd) c (x),3", "a-b:2 b-c (x):3"),
        ("1 likes 2\n2 likes 3", "1-2 2-3"),
        ("1 -> 2\n3 -> 4", "1>2 3>4"),
        (",,a,b\n,,b,c", "a-b b-c"),
        ("# c\n" * 300 + "1 2", "1-2"),
        ("a likes b\nb likes c\nc hates a", "a-b a-c b-c"),
        ("from,to,year,distance\na,b,1999,5\nb,c,2001,7", "a-b b-c"),
        ("source,source_type,target,target_type\na,x,b,y\nb,y,c,x", "a-b b-c"),
        ("1 2 1700000000\n2 3 1700000060\n3 4 1700000070\n4 5 1700000090", "1-2 2-3 3-4 4-5"),
        ("0 1 {}\n1 2 {'color': 'red', 'weight': 2.5}", "0-1 1-2:2.5"),
        ("0 1 {}\n1 2 {}", "0-1 1-2"),
        ("#a,#b\n#b,#c", "#a-#b #b-#c"),
        ("from,to\n#a,Bo\n#b,Bo\n#b,Cy", "#a-Bo #b-Bo #b-Cy"),
        ("from,to\nC#,F#\nF#,100%", "100%-F# C#-F#"),
        ("from,to\nO'Neil,D'Arcy\nD'Arcy,\"Li, Wu\"", "D'Arcy-Li, Wu D'Arcy-O'Neil"),
        ("from,to\nTRUE,FALSE\nFALSE,True", "FALSE-TRUE FALSE-True"),
        ("from,to\n1.1,1.10\n1.10,1e3", "1.1-1.10 1.10-1e3"),
        ("from,to\na,b\nTotal,a", "Total-a a-b"),
        ("A small graph of mine\n1 2\n2 3", "1-2 2-3"),
        ("My graph\n\nfrom to\n1 2\n2 3", "1-2 2-3"),
        ("3\n0 1\n1 2", "0-1 1-2"),
        ("4 5\n0 1\n1 2\n2 3\n3 0\n0 2", "0-1 0-2 0-3 1-2 2-3"),
        ("3 3 2\n1 2\n2 3", "1-2 2-3"),
        ("3 2\n1 2 7\n2 3 8", "1-2:7 2-3:8"),
        ("a b\nb a\nb c\nc b\nc c", "a-b b-c c-c"),
        ("a b 1\nb a 2\na b 4\nb c 1", "a-b:7 b-c"),
        ("# Directed graph\n# FromNodeId\tToNodeId\n1\t2\n2\t3", "1>2 2>3"),
        ("% asym unweighted\n1 2\n2 1", "1>2 2>1"),
        ("% bip unweighted\n1 1\n1 2", "left 1-right 1 left 1-right 2"),
        ("user,item,rating\n1,1,5\n1,2,3", "item 1-user 1:5 item 2-user 1:3"),
        ("Source,Target,Type\na,b,Directed\nb,c,Undirected", "a>b b>c c>b"),
        ("0 1 0\n1 0 2\n0 2 0", "0-1 1-2:2"),
        ("0 1 1\n0 0 1\n0 0 0", "0>1 0>2 1>2"),
        ("a,b,c\n0,1,0\n1,0,2\n0,2,0", "a-b b-c:2"),
        (",a,b\na,0,3\nb,3,0", "a-b:3"),
        (",1,2,3\n1,0,1,0\n2,1,0,2\n3,0,2,0", "1-2 2-3:2"),
        ("0,1,2,3,4\n0,2,0,0,0\n2,0,0,0,0" + "\n0,0,0,0,0" * 3, "0-1:2"),
        ("who;c;a;b\na;0;0;1,5\nb;2;0;0\nc;0;0;0", "a>b:1.5 b>c:2"),
        ("Trade\n,a,b,c\na,-,1,\nb,,-,2\nc,4,,-", "a>b b>c:2 c>a:4"),
        (",a,b,c\na\nb,1\nc,0,2", "a-b b-c:2"),
        (",a,b,c\na,,1,0\nb,,,2\nc,,,", "a-b b-c:2"),
        ('"a" "b" "c"\n"a" 0 1 0\n"b" 1 0 2\n"c" 0 2 0', "a-b b-c:2"),
        ("11 12 13\n11 0 1 0\n12 1 0 2\n13 0 2 0", "11-12 12-13:2"),
        (",a,b\na,FALSE,TRUE\nb,FALSE,FALSE", "a>b"),
        (",a,b,c,Total,Note\na,0,1,0,1,hi\nb,1,0,2,3,\nc,0,2,0,2,\nTotal,1,3,2,6,", "a-b b-c:2"),
        (",X1,New.York\n1,0,3\nNew York,3,0", "1-New York:3"),
        ('"","V1","V2","V3"\n"1",0,1,0\n"2",1,0,2\n"3",0,2,0', "1-2 2-3:2"),
        ("a,0,1,0,0\nb,1,0,0,0\nc,0,0,0,2\nd,0,0,2,0", "a-b c-d:2"),
        ('"";"";"b";"c"\n"";0;1;0\n"b";1;0;2\n"c";0;2;0', "-b b-c:2"),
    ],
)
def test_what_the_columns_mean(tmp_path, text, expected):
    assert edges(read(tmp_path, text)) == expected


@pytest.mark.parametrize(
    ("text", "keyword", "value", "expected"),
    [
        ("wer,wen\nAna,Bo\nBo,Cy", "header", True, "Ana-Bo Bo-Cy"),
        ("Di,Ed\nAna,Bo\nBo,Cy", "header", False, "Ana-Bo Bo-Cy Di-Ed"),
        ("3 2\n1 2\n2 3", "header", True, "1-2 2-3"),
        ("a,b,-2\nb,c,3", "negative", "absolute", "a-b:2 b-c:3"),
        ("a,b,-2\nb,c,3", "negative", "drop", "b-c:3"),
        ("a,b,-2\nb,c,0", "weight", None, "a-b b-c"),
        ("from,to,weight\na,b,\nb,c,3", "weight", None, "a-b b-c"),
        ("a b\nb c 2\nc d 3", "weight", None, "a-b b-c c-d"),
        ("a,b,lots\nb,c,2\nc,a,3", "weight", None, "a-b a-c b-c"),
        ("from,to,calls,texts\na,b,1,2", "weight", "Texts", "a-b:2"),
        ('a,b,"1,500"\nb,c,2', "decimal", ".", "a-b:1500 b-c:2"),
        ("a;b;1.500\nb;c;2", "decimal", ",", "a-b:1500 b-c:2"),
        ("a b 1,5\nb c 2,5", "separator", "space", "a-b:1.5 b-c:2.5"),
        ("a,b\n#x,b\nb,c", "comment", "#", "a-b b-c"),
        ("a,b\n#x,b\nb,c", "comment", "", "#x-b a-b b-c"),
        ("1 2 3 4\n2 3\n5", "format", "lists", "1-2 1-3 1-4 2-3"),
        ("1: 2 3\n2: 1 3\n3: 1 2", "format", "lists", "1-2 1-3 2-3"),
        ("1 2 3 4 6\n2\n3\n4\n6", "format", "lists", "1-2 1-3 1-4 1-6"),
        ("Name,Friend 1,Friend 2\na,b,c\nb,a,\nc,a,", "format", "lists", "a-b a-c"),
        ('Name,Friends\na,"b, c"\nb,a\nc,a', "format", "lists", "a-b a-c"),
        ("0,1\n5,6\n6,7\n7,8\n8,9", "header", True, "5-6 6-7 7-8 8-9"),
        ("a b c\nb c\nc d", "format", "lists", "a-b a-c b-c c-d"),
        (",a,b,see\na,0,1,0\nb,1,0,2\nc,0,2,0", "format", "matrix", "a-b b-c:2"),
    ],
)
def test_an_ambiguous_file_names_the_keyword_that_settles_it(
    tmp_path, text, keyword, value, expected
):
    with pytest.raises(ValueError, match=f"{keyword}="):
        read(tmp_path, text)
    assert edges(read(tmp_path, text, **{keyword: value})) == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("# nothing\n", "no rows"),
        ("source,target\n", "no rows"),
        ("target,weight\na,1", "two ends"),
        ("1\n2\n3", "two ends"),
        ("from,to\na,b\n\nc,\n", "row 4, 'to' is blank"),
        ("from,to,weight\na,b,1\nb,c,#DIV/0!", "row 3, 'weight' is '#DIV/0!'"),
        ("from,to\na,b\nb,#N/A", "row 3, 'to' is #N/A"),
        (",1,4\n0,2,5\n0,3,3\n1,2,6", "row 1, 'column 0' is blank"),
        ("a 2\nb {}\nc {}\nb 0\nc 0", "multiline adjacency list"),
        ('<?xml version="1.0"?><graph/>', "not GraphML or GEXF"),
        ("from,to,weight\na,b,inf", r"\('a', 'b'\) has weight inf"),
        ("from;to;weight\na;b;0,5\nb;c;0.25", "row 3.*decimal mark"),
        ("from,to,weight\na,b,1,5\nb,c,2,5", "Row 2 has more cells"),
        ("from,to\n" + "a,b\n" * 100 + "Li, Wu,b", "Row 102 has more cells"),
        ("from,to\n" + "a,b\n" * 300 + "Li, Wu,b", "Row 302 has more cells"),
        ("Ana Bo\nBo Cy\nNew York Ana\nCy Ana", "differ in length"),
        ('from,to\n"a,b\nb,c', "never closed"),
        ("id,club\n1,red\n2,red\n3,blue", "table of nodes"),
        ("code,name,town,lat,lon\nA,Ely,Ely,1.5,2.5\nB,Kew,Rye,2.5,3.5", "have coordinates"),
        ("x,y\n0.5,0.1\n0.2,0.7\n0.3,0.3", "neighbours="),
        ("who,e,f,g,h\na,1,0,5,2\nb,1,1,6,3\nc,0,1,7,4", "format='two-mode'"),
        ("7,0,0,1,1\n0,1,1,0,0\n1,1,0,0,0", "5 columns of numbers"),
        ("(1, 2)\n(2, 3)", "cut wrongly"),
        ("digraph G {\na -> b\n}", "DOT"),
        ("c comment\np edge 2 1\ne 1 2", "DIMACS"),
        ("<!DOCTYPE html><html>", "web page"),
        (b"\x93NUMPY\1\0v\0", "not plain text"),
        (pickle.dumps([1]), "never opened"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:-12], "cannot be unpacked"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, content, message):
    with pytest.raises(ValueError, match=f"graph.txt: .*{message}"):
        read(tmp_path, content)


@pytest.mark.parametrize("odd", ["007", "+7", "-0", "7.0", "1_0"])
def test_ids_are_integers_only_if_all_print_back(tmp_path, odd):
    lines = "".join(f"{i} {i + 1}\n" for i in range(300))
    assert read(tmp_path, lines).nodes == tuple(range(301))
    assert read(tmp_path, f"{lines}5 {odd}").nodes == (*map(str, range(301)), odd)


def test_huge_ids_stay_exact(tmp_path):
    ids = (2**63 - 1, 2**64 - 1, 10**30 + 1)
    assert read(tmp_path, "{0} {1}\n\n{1} {2}".format(*ids)).nodes == ids


def test_the_summary_says_how_the_file_was_understood(tmp_path):
    g = read(tmp_path, "Calls\nfrom,to,count,year\na,b,1,7\nb,a,2,8\nb,c,1,9\nd,d,1,9", "calls.csv")
    assert repr(g).splitlines() == [
        "Graph 'calls.csv': 4 nodes, 2 edges, 1 loop, undirected, weighted, 2 components",
        "  Skipped 1 line at the top, from 'Calls'.",
        "  Edges: 'from' to 'to'.",
        "  Weights: 'count'.",
        "  Numbers not used: 'year'; weight= can name one.",
        "  Undirected, since the file does not say; see directed=.",
        "  Listed in both directions: 1 pair of nodes.",
        "  Merged 1 repeated edge, adding up the weights.",
    ]


def test_keywords_override_the_file(tmp_path):
    text = "source,target,via,weight\na,b,c,2\nb,c,d,3"
    assert edges(read(tmp_path, text, source="VIA", target=0, directed=True)) == "c>a:2 d>b:3"
    assert edges(read(tmp_path, "# directed\n1 2 4", directed=False)) == "1-2:4"
    assert edges(read(tmp_path, "0 1 1\n1 0 1\n1 1 0", format="edges")) == "0-1"
    assert edges(read(tmp_path, "a:b\nb:c", separator=":")) == "a-b b-c"
    assert read(tmp_path, "я,б".encode("cp1251"), encoding="cp1251").nodes == ("я", "б")


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"wieght": 2}, "Did you mean 'weight'"),
        ({"weight": "wait"}, "It has 'source', 'target', 'weight'"),
        ({"directed": "no"}, "True or False"),
        ({"negative": "abs"}, "absolute, drop"),
        ({"format": "dot"}, "Choose from"),
        ({"encoding": "klingon"}, "encoding"),
        ({"separator": "::"}, "one character"),
    ],
)
def test_wrong_keywords(tmp_path, keywords, message):
    with pytest.raises((ValueError, TypeError), match=message):
        read(tmp_path, CLEAN, **keywords)


def test_a_missing_file_suggests_its_neighbour(tmp_path):
    written(tmp_path, CLEAN, "edges.csv")
    with pytest.raises(FileNotFoundError, match=r"Did you mean 'edges\.csv'"):
        gt.read_graph(tmp_path / "edge.csv")


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress])
def test_the_size_limit_applies_to_the_unpacked_file(tmp_path, monkeypatch, pack):
    monkeypatch.setattr(files, "MAX_TABLE_MB", 1)
    monkeypatch.setattr(files, "MAX_SLOWLY_PACKED_MB", 1)
    with pytest.raises(TooLargeError, match="unpacks to over 1 MB"):
        read(tmp_path, pack(b"1 2\n" * 300_000))


def test_a_zip_of_one_file(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("README.txt", "Hello")
        archive.writestr("g.sif", "a pp b c")
    assert edges(gt.read_graph(tmp_path / "a.zip")) == "a-b a-c"


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_workbooks(tmp_path):
    links = [["Title"], [], ["From", "To", "Weight"], ["007", "NA", 1.5], ["NA", 8, 2]]
    assert (
        edges(gt.read_graph(workbook(tmp_path / "a.xlsx", readme=[["Hello"]], one=links)))
        == "007-NA:1.5 8-NA:2"
    )
    both = workbook(tmp_path / "b.xlsx", Nodes=[["id", "class"], [8, "x"]], Edges=links)
    assert gt.read_graph(both).truth == {"8": "x"}
    two = workbook(tmp_path / "c.xlsx", May=links, June=[[1, 2]])
    with pytest.raises(ValueError, match=r"'May', 'June'\. Name one with sheet="):
        gt.read_graph(two)
    assert gt.read_graph(two, sheet="june").nodes == (1, 2)


NAMES = st.text("abZé0 ,;'\"-.", min_size=1, max_size=5).filter(lambda name: name == name.strip())


@given(
    st.lists(st.tuples(NAMES, NAMES, st.floats(0.01, 1e6)), min_size=1, max_size=12),
    st.sampled_from(",;\t"),
)
def test_any_table_that_pandas_writes_comes_back(tmp_path_factory, rows, separator):
    table = pd.DataFrame(rows, columns=["source", "target", "weight"])
    text = table.to_csv(sep=separator, index=False, decimal="," if separator == ";" else ".")
    g, expected = (
        read(tmp_path_factory.mktemp("t"), text, directed=True),
        gt.Graph(table, directed=True),
    )
    assert tuple(map(str, g.nodes)) == expected.nodes
    np.testing.assert_allclose(g.adjacency.toarray(), expected.adjacency.toarray())


@given(st.integers(0, 999), st.integers(5, 9), st.booleans(), st.booleans())
def test_any_adjacency_table_comes_back(tmp_path_factory, seed, size, header, index):
    matrix = nx.to_pandas_adjacency(nx.gnp_random_graph(size, 0.5, seed, directed=True), dtype=int)
    matrix = matrix.rename(index="n{}".format, columns="n{}".format)
    g = read(tmp_path_factory.mktemp("t"), matrix.to_csv(header=header, index=index))
    np.testing.assert_array_equal(g.adjacency.toarray(), matrix)
