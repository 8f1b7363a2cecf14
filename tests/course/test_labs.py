"""The exercises that labs 10 to 12 write in their own notebooks."""

import pytest

import gsptutor as gt
from tests.course.playing import played


@pytest.mark.filterwarnings("ignore::RuntimeWarning")  # Some mistakes divide by zero.
@pytest.mark.parametrize("name", ["10-sampling", "11-convolutions", "12-laplacians"])
def test_each_named_mistake_is_told_by_its_name(name, monkeypatch):
    written, real = [], gt.exercise

    def noted(id, *solution, **options):
        item = real(id, *solution, **options)
        written.extend((item, title, wrong) for title, _, wrong in options.get("mistakes", ()))
        return item

    monkeypatch.setattr(gt, "exercise", noted)
    played.__wrapped__(name)
    assert len({item.id for item, _, _ in written}) == 5
    assert [item.check(wrong).mistake for item, _, wrong in written] == [t for _, t, _ in written]
