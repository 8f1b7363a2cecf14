import gzip
import json

import networkx as nx
import numpy as np
import pytest
import scipy.io
from scipy import sparse

import gsptutor as gt
from gsptutor.graph.checks import TooLargeError
from gsptutor.io import matrices
from tests.io.support import edges, read
from tests.support import random_graph

WRITERS = {
    "graphml": nx.write_graphml,
    "gexf": nx.write_gexf,
    "gml": nx.write_gml,
    "net": nx.write_pajek,
    "json": lambda g, path: path.write_text(json.dumps(nx.node_link_data(g, edges="links"))),
}


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("ending", WRITERS)
def test_what_networkx_writes_comes_back(tmp_path, ending, directed):
    names = ["007", "NA", "Zoë", "a b", "<&>", "7"]
    g = gt.Graph(random_graph(1, 6, directed=directed).adjacency, nodes=names)
    WRITERS[ending](g.to_networkx(), tmp_path / "g")
    content = (tmp_path / "g").read_bytes()
    for saved in (content, gzip.compress(content), content.replace(b"\n", b"\r")):
        back = read(tmp_path, saved, "unnamed")
        assert (back.nodes, back.directed) == (g.nodes, directed)
        np.testing.assert_allclose(back.adjacency.toarray(), g.adjacency.toarray())


GRAPHML = """<graphml>
<key id="w" for="edge" attr.name="Weight"><default>3</default></key>
<key id="c" for="node" attr.name="class"><default>x</default></key>
<graph edgedefault="undirected">
<node id="a"><data key="c">y</data></node><node id="b"/><node id="c"/>
<edge id="e" source="a" target="b"/>
<edge id="e" source="a" target="b"><data key="w">1</data></edge>
<edge source="b" target="c" directed="true"/>
</graph></graphml>"""
YED = """<graphml xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:y="y"><graph>
<node id="n0"><data key="d"><y:S><y:Geometry x="1" y="2"/><y:NodeLabel>A</y:NodeLabel></y:S></data>
</node><node id="n1"><graph><node id="n1::n0"><data key="d">
<y:S><y:Geometry x="3" y="4"/><y:NodeLabel>B</y:NodeLabel></y:S></data></node></graph></node>
<edge source="n0" target="n1::n0"/></graph></graphml>"""
GEXF = """<gexf xmlns="http://gexf.net/1.3" xmlns:viz="v"><graph defaultedgetype="directed">
<attributes class="node"><attribute id="0" title="Modularity Class"/></attributes><nodes>
<node id="0" label="a"><attvalues><attvalue for="0" value="5"/></attvalues>
<viz:position x="1" y="2"/></node><node id="1" label="b"><viz:position x="3" y="4"/></node>
</nodes><edges><edge source="0" target="1" type="undirected" weight="2"/></edges></graph></gexf>"""
GML = """Creator "me" graph [ node [ id 1 label "é" value 0 graphics [ x 1 y 2 ] ]
node [ id 2 label "b" value 1 graphics [ x 3 y 4 ] ]
edge [ source 1 target 2 value 1e-05 ] edge [ source 1 target 2 value 2e-05 ] ]"""
BANNER = "%%MatrixMarket matrix coordinate"


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("g.xml", GRAPHML, "a>b:4 b>a:4 b>c:3"),
        ("g.graphml", YED, "A-B"),
        ("g.gexf", GEXF, "a-b:2"),
        ("g.gml", GML, "b-é:3e-05"),
        ("g.gml", "graph [ node [ id 0 ] node [ id 1 ] edge [ source 0 target 1 ] ]", "0-1"),
        ("g.net", '% hi\n*Vertices 3\n1 "a"\n2 "b"\n3 "c"\n*Arcs\n*Edgeslist\n1 2 3', "a-b a-c"),
        ("g.NET", '*vertices 3\n*edges :1 "x"\n1 2 5 c Red\n*arcs\n2: 2 3', "1>2:5 2>1:5 2>3"),
        ("g.net", "*Vertices 2\n*Matrix\n0 2\n2 0", "1-2:2"),
        ("g.net", "*Vertices 3 1\n*Matrix\n1 2", "1-2 1-3:2"),
        ("g.net", "1 2\n2 3", "1-2 2-3"),
        ("g.mtx", f"{BANNER} real general\n2 2 1\n1 2 2.5", "1>2:2.5"),
        ("g.mtx", f"{BANNER[1:]} pattern symmetric\n% 3 3 2\n2 1\n3 2\n", "1-2 2-3"),
        ("g.mtx", f"{BANNER} pattern symmetric\n3 3 2\n2 1 5\n3 2 6\n", "1-2:5 2-3:6"),
        ("g.mtx", f"{BANNER} real symmetric\n2 2 2\n2 1 5\n1 2 5\n", "1-2:5"),
        ("g.mtx", f"{BANNER} integer symmetric\n2 2 1\n2 1 2.5\n", "1-2:2.5"),
        ("g.mtx", "%%MatrixMarket matrix array real general\n2 2\n0\n3\n0\n0", "2>1:3"),
        ("g.json", "[[0, 1, 0], [1, 0, 2], [0, 2, 0]]", "0-1 1-2:2"),
        ("g.sif", "a pp b c\nd\n", "a-b a-c"),
        ("g.sif", "New York\troad\tBoston", "Boston-New York"),
        ("g.sif", "source\tinteraction\ttarget\na\tpp\tb", "a-b"),
        ("g.adjlist", "#by networkx\n1 2 3\n2 3\n3", "1-2 1-3 2-3"),
        ("g.adjlist", "a: b, c\nb: a\nc: a", "a-b a-c"),
    ],
    ids=lambda value: ascii(value)[-25:],
)
def test_dialects(tmp_path, name, text, expected):
    assert edges(read(tmp_path, text, name)) == expected


@pytest.mark.parametrize(
    "document",
    [
        {
            "nodes": [{"name": "a"}, {"name": "b"}],
            "links": [{"source": 0, "target": 1, "value": 2}],
        },
        {"nodes": [{"id": "a"}, {"id": "b"}], "links": [{"source": 0, "target": 1, "weight": 2}]},
        {"nodes": [{"id": "a"}, {"id": "b"}], "links": [{"source": 0.0, "target": 1.0, "w": 2}]},
        {"nodes": ["a", "b"], "edges": [["a", "b", 2]]},
        {"Links": [{"Source": {"id": "a"}, "Target": {"id": "b"}, "Weight": "2"}]},
        {
            "nodes": [{"id": 1, "label": "a"}, {"id": 0, "label": "b"}],
            "edges": [{"from": 1, "to": 0, "value": 2}],
        },
        {"elements": {"edges": [{"data": {"source": "a", "target": "b", "weight": 2}}]}},
        {"graph": {"nodes": {"a": {}, "b": {}}, "edges": [["a", "b", {"weight": 2}]]}},
        [{"source": "a", "target": "b", "weight": 2}],
    ],
)
def test_shapes_of_json(tmp_path, document):
    g = read(tmp_path, json.dumps(document))
    assert (g.nodes, edges(g)) == (("a", "b"), "a-b:2")


def test_attributes_give_classes_and_positions(tmp_path):
    assert read(tmp_path, GRAPHML).truth == {"a": "y", "b": "x", "c": "x"}
    assert read(tmp_path, GEXF).truth == {"a": 5}
    assert read(tmp_path, GML, truth="value", names="id").truth == {1: 0, 2: 1}
    assert read(tmp_path, YED).positions.tolist() == [[1, -2], [3, -4]]
    for text in (GEXF, GML):
        assert read(tmp_path, text).positions.tolist() == [[1, 2], [3, 4]]
    plain = read(tmp_path, GEXF, truth=None, positions=None, weight=None)
    assert (plain.truth, plain.positions, edges(plain)) == ({}, None, "a-b")


def test_repeated_labels_do_not_merge_nodes(tmp_path):
    assert read(tmp_path, GEXF.replace('label="b"', 'label="a"')).nodes == (0, 1)


def test_a_pajek_project_gives_its_partition(tmp_path):
    text = "*Network n\n*Vertices 2\n*Edges\n1 2\n*Partition p\n*Vertices 2\n7\n8"
    assert read(tmp_path, text, "g.paj").truth == {1: 7, 2: 8}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (GRAPHML[:-20], "cut short"),
        (GRAPHML.replace('target="c"', 'target="z"'), "'z', which is not among"),
        (GEXF.replace('id="1"', 'id="0"'), "listed twice"),
        (GEXF.replace('weight="2"', 'weight="-2"'), "negative="),
        (GML[:-5], "rules of GML"),
        ('{"nodes": [', "cut short"),
        ('{"a": 1}', "needs this shape"),
        ('{"nodes": [{"id": "a"}], "links": [{"source": "a", "target": "z"}]}', "'z'"),
        ("*Vertices 2\n*Edges\n1 3", "'3', which is not among"),
        ("*Vertices 99999999999", "limited to"),
        (f"{BANNER} real general\n2 3 1\n1 2 1", "square"),
        (f"{BANNER} real general\n2 2 2\n1 2 1", "Matrix Market"),
        (f"{BANNER} real general\n2 2 1\n0 1 1", "Matrix Market"),
        (f"{BANNER} real general\n2 2 1\n1 2 1,5", "commas"),
        (f"{BANNER} real general\n9999999999 9999999999 1\n1 2 1", "limited to"),
        ("MATLAB 5.0 and then nothing", "damaged"),
    ],
    ids=lambda value: ascii(value)[-25:],
)
def test_a_file_that_breaks_its_rules_is_refused(tmp_path, text, message):
    with pytest.raises(ValueError, match=message):
        read(tmp_path, text)


def test_a_full_matrix_is_measured_before_it_is_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr(matrices, "MAX_FULL_ENTRIES", 99)
    scipy.io.savemat(tmp_path / "g.mat", {"A": sparse.eye_array(10)}, do_compression=True)
    assert len(gt.read_graph(tmp_path / "g.mat")) == 10
    scipy.io.savemat(tmp_path / "g.mat", {"A": np.eye(10)}, do_compression=True)
    with pytest.raises(TooLargeError, match=r"sparse\(A\)"):
        gt.read_graph(tmp_path / "g.mat")


def test_matlab(tmp_path):
    path, weights = tmp_path / "g.mat", np.array([[0, 2, 0], [2, 0, 1], [0, 1, 0]])
    beside = {"names": np.array(["a", "b", "c"], object), "labels": [1.0, 1.0, 2.0]}
    struct = {"W": sparse.csc_array(weights), "L": -weights, "coords": [[0, 0], [1, 0], [1, 1]]}
    scipy.io.savemat(path, {"G": struct, **beside})
    g = gt.read_graph(path)
    assert (edges(g), g.truth) == ("a-b:2 b-c", {"a": 1, "b": 1, "c": 2})
    assert g.positions.tolist() == struct["coords"]
    scipy.io.savemat(path, {"May": weights, "June": 2 * weights})
    with pytest.raises(ValueError, match="weight="):
        gt.read_graph(path)
    assert edges(gt.read_graph(path, weight="June")) == "0-1:4 1-2:2"


def test_graphml_defaults_belong_to_their_key(tmp_path):
    keys = '<key id="n" for="node" attr.name="Weight"><default>9</default></key>\n<graph '
    assert edges(read(tmp_path, GRAPHML.replace("<graph ", keys))) == "a>b:4 b>a:4 b>c:3"


@pytest.mark.parametrize("encoding", ["iso-8859-2", "utf-16", "utf-8"])
def test_xml_declares_its_encoding(tmp_path, encoding):
    text = f'<?xml version="1.0" encoding="{encoding}"?>' + GRAPHML.replace('"a"', '"Łódź"')
    assert read(tmp_path, text.encode(encoding)).nodes[0] == "Łódź"


def test_matrix_market_of_unsigned_integers(tmp_path):
    assert edges(read(tmp_path, f"{BANNER} unsigned-integer general\n2 2 1\n1 2 7")) == "1>2:7"


def test_gml_with_infinity_and_nan(tmp_path):
    text = GML.replace("value 0", "value NaN low -Inf high Inf").replace('"b"', '"to Inf and on"')
    g = read(tmp_path, text, truth="value")
    assert (g.nodes, g.truth) == (("é", "to Inf and on"), {"to Inf and on": 1})


def test_the_top_of_a_pajek_drawing_stays_on_top(tmp_path):
    g = read(tmp_path, '*Vertices 2\n1 "top" 0.5 0.25\n2 "foot" 0.5 1\n*Edges\n1 2')
    assert g.positions.tolist() == [[0.5, 0.75], [0.5, 0]]


@pytest.mark.parametrize("save", [np.savez, lambda to, w: sparse.save_npz(to, sparse.csr_array(w))])
def test_the_advice_for_an_archive_of_arrays_works(tmp_path, save):
    save(path := tmp_path / "g.npz", np.array([[0, 2], [2, 0]]))
    with pytest.raises(ValueError, match="archive of arrays") as refusal:
        gt.read_graph(path)
    advice = str(refusal.value).partition("Open it with ")[2].rstrip(".")
    assert edges(eval(advice, {"gt": gt, "numpy": np, "scipy": scipy, "path": path})) == "0-1:2"


def test_a_list_of_tuples_is_edges():
    assert edges(gt.Graph([(0, 1, 2), (1, 2, 1), (2, 0, 1)])) == "0-1:2 0-2 1-2"
    assert edges(gt.Graph([("a", "b"), ("b", "c", {"weight": 3})], directed=True)) == "a>b b>c:3"
    with pytest.raises(ValueError, match="edges or the rows of a matrix"):
        gt.Graph([(0, 2, 0), (2, 0, 1), (0, 1, 0)])
