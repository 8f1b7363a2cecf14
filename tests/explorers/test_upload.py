import numpy as np
import pytest

import gsptutor as gt
from gsptutor.explorers.upload import Upload
from tests.io.support import edges


class User:
    """Sends what the page would send, and keeps what the explorer would be given."""

    def __init__(self, name, text, **kind):
        self.got = []
        self.upload = Upload(lambda load: self.got.append(load()), **kind)
        self.send(name, text)

    def send(self, name, text, role="path"):
        self.say(name=name, size=len(text), role=role, buffers=[text.encode()])

    def say(self, buffers=(), **message):
        self.upload.panel._handle_custom_msg(message, buffers)

    @property
    def form(self):
        return self.upload.panel.form

    @property
    def shown(self):
        return {menu["label"]: menu["shown"] for menu in self.form["menus"]}

    @property
    def asked(self):
        return [menu["label"] for menu in self.form["menus"] if menu["asked"]]


CALLS = "from,to,count\na,b,2\nb,c,5\n"


def test_the_menus_show_the_guesses_and_the_ends_change_places():
    user = User("calls.csv", CALLS)
    assert list(user.shown.values()) == ["an edge a row", "from", "to", "count", "undirected"]
    assert user.form["tables"][0]["rows"] == [["a", "b", "2"], ["b", "c", "5"]]
    user.say(menu="source", entry="to")
    user.say(menu="directed", entry="directed")
    assert edges(user.got[-1]) == "b>a:2 c>b:5"
    user.send("next.csv", "source,target\nx,y")
    assert user.upload.code == "gt.read_graph('next.csv')"


@pytest.mark.parametrize(
    ("text", "menu", "entry", "expected"),
    [
        ("from,to,calls,it's\na,b,1,2", "weight", "it's", "a-b:2"),
        ("from,to,w\na,b,-2", "negative", "take their size", "a-b:2"),
        ("wer,wen\nAna,Bo\nBo,Cy", "header", "names the columns", "Ana-Bo Bo-Cy"),
        ("1 2 3 4\n2 3\n5", "format", "lists of neighbours", "1-2 1-3 1-4 2-3"),
    ],
)
def test_a_question_marks_its_menu_and_the_code_reads_the_same(
    tmp_path, monkeypatch, text, menu, entry, expected
):
    user = User('Bo\'s "file".csv', text)
    assert not user.got
    assert "=" not in user.form["message"]
    assert menu in [item["key"] for item in user.form["menus"] if item["asked"]]
    user.say(menu=menu, entry=entry)
    monkeypatch.chdir(tmp_path)
    (tmp_path / 'Bo\'s "file".csv').write_text(text)
    assert edges(user.got[-1]) == edges(eval(user.upload.code, {"gt": gt})) == expected


def test_a_refused_node_table_does_not_stick():
    user = User("calls.csv", CALLS)
    user.send("wrong.csv", "id,class\nq,x\nr,y", "node_table")
    assert "not added. wrong.csv: No column" in user.form["message"]
    user.say(menu="weight", entry="(none)")
    assert (edges(user.got[-1]), user.form["message"]) == ("a-b b-c", "")
    user.send("nodes.csv", "id,class,town\na,x,p\nb,x,q\nc,y,q", "node_table")
    user.say(menu="truth", entry="town")
    assert user.got[-1].truth == {"a": "p", "b": "q", "c": "q"}
    assert user.upload.code == (
        "gt.read_graph('calls.csv', node_table='nodes.csv', weight=None, truth='town')"
    )
    user.say(remove="node_table")
    assert user.got[-1].truth == {}


def test_points():
    points = np.random.default_rng(0).random((20, 2))
    user = User("p.csv", "x,y\n" + "".join(f"{x},{y}\n" for x, y in points))
    user.say(menu="format", entry="points, joined to their nearest")
    np.testing.assert_allclose(user.got[-1].positions, points)


def test_a_series():
    user = User("s.csv", "year,low,high\n2003,1,7\n2002,2,-1\n2001,3,-1\n2000,3,9", series=True)
    assert user.asked == ["Series"]
    user.say(menu="column", entry="high")
    assert user.asked == ["A gap is marked by"]
    user.say(menu="missing", entry="-1")
    np.testing.assert_array_equal(user.got[-1], [9, np.nan, np.nan, 7])
    assert user.upload.code == "gt.read_series('s.csv', column='high', missing=-1.0)"


def test_refusals_keep_what_was_read():
    user = User("calls.csv", CALLS)
    user.say(name="big", size=5e7)
    assert "limited to 10 MB" in user.form["message"]
    user.say(typed="weight=print(1)")
    assert "Cannot read the keywords" in user.form["message"]
    assert [user.upload.value] == user.got
