import numpy as np
import pytest

import gsptutor as gt
from tests.io.support import read, written


def with_table(folder, table, text="1 2\n2 3", **keywords):
    return read(folder, text, node_table=written(folder, table, "nodes.csv"), **keywords)


@pytest.mark.parametrize(
    ("table", "truth"),
    [
        ("Id,Label,Class\n3,c,y\n1,a,x\n2,b,x", {1: "x", 2: "x", 3: "y"}),
        ("Klasse;Knoten\nx;1\nx;2\ny;3", {1: "x", 2: "x", 3: "y"}),
        ("1 3\n2 3\n3 1", {1: 3, 2: 3, 3: 1}),
        ("1.0 3.0\n2.0 3.0\n3.0 1.0", {1: 3, 2: 3, 3: 1}),
        ('"","who","class"\n"1",3,"y"\n"2",2,"x"\n"3",1,"x"', {1: "x", 2: "x", 3: "y"}),
        ("1 a\n2 a\n3 b", {1: "a", 2: "a", 3: "b"}),
        (",id,group\n0,3,5.0\n1,2,\n2,1,NA", {3: 5}),
        ("id,class\n1,NA\n2,EU", {1: "NA", 2: "EU"}),
        ("id,label\n1,0\n2,1\n3,1", {1: 0, 2: 1, 3: 1}),
        ("id,label\n1,Ana\n2,Bo\n3,Cy", {}),
    ],
)
def test_classes_are_matched_by_name(tmp_path, table, truth):
    g = with_table(tmp_path, table)
    assert (g.nodes, g.truth) == ((1, 2, 3), truth)


def test_a_pajek_partition_is_a_node_table(tmp_path):
    partition = written(tmp_path, "*Vertices 2\n8\n7", "g.clu")
    g = read(tmp_path, '*Vertices 2\n1 "a"\n2 "b"\n*Edges\n1 2', node_table=partition)
    assert g.truth == {"a": 8, "b": 7}


def test_a_table_adds_lone_nodes_and_positions(tmp_path):
    g = with_table(tmp_path, "name;lat;lon\n9;0,5;1\n1;2;3\n2;4;5\n3;6;7")
    assert g.nodes == (1, 2, 3, 9)
    assert g.positions.tolist() == [[3, 2], [5, 4], [7, 6], [1, 0.5]]
    assert "it adds 1 node without edges" in repr(g)


def test_keywords_name_the_columns(tmp_path):
    table = "id,who,sex,town,east,north\n1,a,f,x,0,1\n2,b,f,y,2,3\n3,c,m,y,4,5"
    assert "truth= can name one of 'sex', 'town'" in repr(with_table(tmp_path, table))
    g = with_table(tmp_path, table, truth="town", names="who", positions="east,north")
    assert g.truth == {"a": "x", "b": "y", "c": "y"}
    assert g.positions[2].tolist() == [4, 5]


def test_partial_positions_are_not_used(tmp_path):
    g = with_table(tmp_path, "id,x,y\n1,0,0\n2,1,1")
    assert g.positions is None
    assert "'x' is missing for 1 node" in repr(g)


@pytest.mark.parametrize(
    ("table", "message"),
    [("id,class\na,x\nb,y", "No column"), ("id,class\n1,x\n1,y", "'1' twice")],
)
def test_a_table_that_does_not_fit(tmp_path, table, message):
    with pytest.raises(ValueError, match=f"nodes.csv: .*{message}"):
        with_table(tmp_path, table)


POINTS = [[0.5, 0], [0.5, 1.5], [9.5, 0], [9.5, 1.5]]


@pytest.mark.parametrize(
    ("text", "nodes", "classes"),
    [
        ("x,y\n0.5,0\n0.5,1.5\n9.5,0\n9.5,1.5", range(4), ""),
        ("0.5 0 7\n0.5 1.5 7\n9.5 0 8\n9.5 1.5 8", range(4), [7, 7, 8, 8]),
        ("kind;a;b;who\np;0,5;0;A\np;0,5;1,5;B\nq;9,5;0;C\nq;9,5;1,5;D", "ABCD", "ppqq"),
        ("id,x,y,label\n1,.5,0,0\n2,.5,1.5,0\n3,9.5,0,1\n4,9.5,1.5,1", [1, 2, 3, 4], [0, 0, 1, 1]),
        ("lat,lon,people\n0,.5,900\n1.5,.5,1\n0,9.5,901\n1.5,9.5,2", range(4), ""),
    ],
)
def test_tables_of_points(tmp_path, text, nodes, classes):
    g = read(tmp_path, text, neighbours=1)
    assert (g.nodes, list(g.truth.values())) == (tuple(nodes), list(classes))
    assert g.positions.tolist() == POINTS
    np.testing.assert_array_equal(g.components, [0, 0, 1, 1])


def test_a_point_with_a_gap_is_named(tmp_path):
    with pytest.raises(ValueError, match="row 3, 'y' is missing"):
        gt.read_graph(written(tmp_path, "x,y\n1,2\n3,\n5,6"), neighbours=1)
