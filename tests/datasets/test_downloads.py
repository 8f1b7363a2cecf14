import hashlib
import io
import pickle
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pooch
import pytest

from gsptutor.datasets import DOWNLOADS, DownloadError, downloads, fetching, prefetch, sources
from tests.support import downloaded

CONTENT = b"1 2\n" * 100


@pytest.mark.parametrize(
    ("name", "nodes", "edges", "classes", "largest"),
    [
        ("facebook", 234, 4008, 2, 234),
        ("cora", 2708, 5278, 7, 2485),
        ("citeseer", 3327, 4552, 6, 2120),
        ("pubmed", 19717, 44324, 3, 19717),
        ("football", 115, 613, 12, 115),
        ("polbooks", 105, 441, 3, 105),
        ("polblogs", 1490, 16715, 2, 1222),
        ("molene", 37, 113, 0, 37),
        ("minnesota", 2642, 3303, 0, 2640),
    ],
)
def test_published_counts(name, nodes, edges, classes, largest):
    g = downloaded(name)
    assert (g.name, len(g), g.edge_count, g.directed) == (name, nodes, edges, False)
    assert (len(set(g.truth.values())), np.bincount(g.components).max()) == (classes, largest)
    assert not g.adjacency.diagonal().any()


def test_what_is_derived():
    facebook = downloaded("facebook")
    small = np.array([kind == "small" for kind in facebook.truth.values()])
    assert (small.sum(), facebook.adjacency[small][:, ~small].nnz) == (15, 3)
    assert len(downloaded("citeseer").truth) == 3327 - 15
    assert downloaded("molene").signals["temperature"].shape == (37, 744)


def test_every_download_has_its_files():
    assert DOWNLOADS.keys() == sources.FILES.keys()


def test_a_pickle_may_hold_only_arrays():
    with pytest.raises(pickle.UnpicklingError, match="no array"):
        downloads._ArrayUnpickler(io.BytesIO(pickle.dumps(len))).load()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        status, body, length = self.server.reply
        self.send_response(status)
        self.send_header("Content-Length", str(length))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    """A server on this machine, as the source of the only download."""
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.reply = 0, (200, CONTENT, len(CONTENT))
        url = f"http://127.0.0.1:{server.server_port}/toy.txt"
        monkeypatch.setattr(
            fetching, "FILES", {"toy": [(url, hashlib.sha256(CONTENT).hexdigest())]}
        )
        monkeypatch.setattr(pooch, "os_cache", lambda _: tmp_path / "cache")
        monkeypatch.setenv("GSPTUTOR_DATA", str(tmp_path / "data"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_a_file_is_downloaded_once_and_again_if_damaged(server, tmp_path):
    assert prefetch() == prefetch("toy") == [tmp_path / "data" / "toy.txt"]
    assert server.requests == 1
    (tmp_path / "data" / "toy.txt").write_text("damaged")
    assert prefetch()[0].read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((404, b"", 0), "could not be downloaded.*404"),
        ((200, b"Log in", 6), "arrived damaged"),
        ((200, CONTENT[:9], len(CONTENT)), "could not be downloaded|arrived damaged"),
    ],
)
def test_a_failed_download_says_what_to_do_and_leaves_nothing(server, tmp_path, reply, cause):
    server.reply = reply
    with pytest.raises(DownloadError, match=f"({cause}).*save http://127.0.0.1"):
        prefetch()
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_every_account_can_read_a_download_and_one_fetched_earlier(server):
    (path,) = prefetch()
    assert path.stat().st_mode & 0o777 in (0o644, 0o666)  # The second is how Windows says it.
    path.chmod(0o600)
    assert prefetch()[0].stat().st_mode & 0o044 == 0o044


def test_a_read_only_folder_is_used_but_not_written(server, tmp_path, monkeypatch):
    monkeypatch.setattr(fetching.os, "access", lambda _, mode: mode == fetching.os.R_OK)
    assert prefetch() == [tmp_path / "cache" / "toy.txt"]
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "toy.txt").write_bytes(CONTENT)
    assert prefetch() == [tmp_path / "data" / "toy.txt"]
    assert server.requests == 1
