"""The engine's speed goals, in one run. The other parts have more peers and more sizes."""

import gsptutor as gt
from benchmarks import classification, diffusion, scale, selection
from benchmarks.timing import table


def rows():
    cora, pubmed = map(gt.datasets.load, ["cora", "pubmed"])
    yield selection.beside(cora, "sparse_sensing", "pivoted QR", selection.pivoted_qr, goal=20)
    yield classification.beside_peers("pubmed", "pagerank")
    yield from diffusion.filters(cora)
    yield from diffusion.filters(pubmed)
    yield from diffusion.inpainting()


def lines():
    yield from table(rows())
    yield ""
    yield from scale.lines()
