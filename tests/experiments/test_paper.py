"""The claims of Das, Isufi and Leus."""

import pytest

from gsptutor.experiments import figure_1, table_1
from tests.support import downloaded

HALF, FULL = "K = half the diameter", "K = the diameter"


def errors(graph, budgets, draws=20):
    table = figure_1(graphs=graph, budgets=budgets, draws=draws, progress=False).table
    return table.pivot_table("error", ["order", "budget"], "method")


def assert_beats_the_baselines(table):
    assert (table.sparse_sensing < table.random).all()
    assert (table.sparse_sensing < table.degree).all()


def test_on_the_block_model_sparse_sensing_makes_no_error_from_four_labels():
    table = errors("block_model", [4, 5, 6, 7, 8, 20, 40], draws=10)
    assert not table.sparse_sensing.any()
    assert_beats_the_baselines(table.query("budget <= 8"))


def test_on_the_sensor_graph_sparse_sensing_wins_from_sixteen_labels():
    assert_beats_the_baselines(errors("sensor", [16, 20, 30, 40]))


def test_on_facebook_sparse_sensing_wins_and_the_full_diameter_does_not_help():
    downloaded("facebook")
    table = errors("facebook", range(3, 21))
    assert_beats_the_baselines(table)
    assert table.sparse_sensing[HALF, 6] == 0
    assert table.sparse_sensing[FULL, 6] == pytest.approx(4 / 228)


def test_table_1():
    downloaded("facebook")
    result = table_1(progress=False)
    table = result.table.set_index(["method", "true_class"])
    ours = {m: table.loc[m].iloc[:, :3].to_numpy().ravel().tolist() for m, _ in table.index}
    assert ours["sparse_sensing"] == [214, 0, 0, 14, 0, 0]
    assert (table.right == table.paper_right)["sparse_sensing"].all()
    assert ours["compressed_sensing"] == [179, 0, 37, 12, 0, 0]
    assert ours["degree"] == [213, 0, 0, 0, 11, 4]
    # From a separate implementation's 100 draws. Such means differ by about 1 to 2.
    assert ours["random"] == pytest.approx([210.0, 3.3, 0.1, 4.7, 7.1, 2.8], abs=2)
    figure = result.figure()
    assert [text.get_text() for text in figure.axes[1].texts] == ["179", "0", "37", "12", "0", "0"]
    assert figure._repr_png_().startswith(b"\x89PNG")


def test_figure_1_pools_every_draw_into_one_panel_per_graph_and_order():
    graphs = ["block_model", "sensor"]
    result = figure_1(graphs=graphs, budgets=[2, 20], graph_draws=2, draws=3, progress=False)
    runs = result.table.groupby("method").runs.max().to_dict()
    assert runs == {"compressed_sensing": 2, "degree": 2, "random": 6, "sparse_sensing": 2}
    assert [len(axes.lines) for axes in result.figure().axes] == [4, 4, 4, 4]


def test_an_unknown_graph_is_named():
    with pytest.raises(ValueError, match="Did you mean 'sensor'"):
        figure_1(graphs=["sensors"])
