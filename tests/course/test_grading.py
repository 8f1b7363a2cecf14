"""A lecturer's lab, from its written form to its marks. Nothing private gets out on the way."""

import json
import pickletools
import re
import zlib
from base64 import b64decode
from pathlib import Path

import pytest
from nbformat import v4

from gsptutor.course.build import build
from gsptutor.course.cells import mark_of, opened, solved
from gsptutor.course.editions import for_the_course
from gsptutor.course.grading import CONFIGURATION, for_nbgrader, with_roles
from gsptutor.course.launch import NOTEBOOKS
from gsptutor.course.private import without_secrets
from gsptutor.course.running import executed, tidied
from gsptutor.course.sources import BLANK
from gsptutor.course.starter import new_lab
from tests.course.support import IMPORTS, notebook, python, read, write

RELEASED = Path(__file__).parents[1] / "released"
PRIVATE = """\
def triangles(W):
    ### BEGIN SOLUTION
    return np.trace(W @ W @ W) / 6  # SECRET
    ### END SOLUTION"""
HIDDEN = """\
### BEGIN HIDDEN TESTS (3 marks)
assert triangles(np.loadtxt("data/hidden.txt")) == 1  # SECRET
### END HIDDEN TESTS"""
LONGEST = """\
def longest(words, size):
    ### BEGIN SOLUTION
    return max(words, key=size, default="SECRET")
    ### END SOLUTION"""
CHECKED = """\
slack = 0
def fits(word, words, size):
    return word in words and all(size(word) + slack >= size(other) for other in words)

gt.exercise(
    "longest", longest, points=4, hints="Use max.", why="SECRET",
    cases=[(["a", "bb", "cc"], len), (["aaa", "b"], lambda w: -len(w)),
           (["x", "yy"], lambda w: len(w))],
    hidden=[(["SECRET", "b", "c", "d"], len)],
    mistakes=[("the shortest", "Turn it round.",
               lambda words, size: min(words, key=size) or "SECRET")],
    valid=lambda *arguments: fits(*arguments),
)"""
ASKED = 'gt.question("open", "Which?", {"This": "No.", "That": "Yes."}, right="b")'
EXAM = 'gt.question("exam", "Which?", {"x": "SECRET", "y": "SECRET"}, right="a", release=False)'
PREDICTED = 'gt.predict("guess", "How many?", (0, 99), answer=42, why="BECAUSE")'
PIXEL = {"image/png": "iVBORw0KGgo="}


def files_under(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def unpacked(content):
    """A file's bytes, and those of every key in it."""
    keys = re.findall(rb'"1:([A-Za-z0-9+/=]{20,})', content)
    return b"".join([content, *(zlib.decompress(b64decode(key)) for key in keys)])


def graded(lab):
    return for_nbgrader(with_roles(tidied(solved(lab)), {}), {})


def cell_of(lab, grade_id):
    return next(c for c in lab.cells if c.metadata.get("nbgrader", {}).get("grade_id") == grade_id)


def click(lab, id, letter):
    """Leave the output that a click leaves. test_cards.py sees a real click leave it."""
    output = v4.new_output("display_data", {"text/html": ""}, metadata={"gsptutor": {id: letter}})
    cell_of(lab, id).outputs = [output]


def marks(course, name, submissions):
    from nbgrader.api import Gradebook

    for student, lab in submissions.items():
        write(course / "submitted" / student / name / f"{name}.ipynb", lab)
    run = python("nbgrader", "autograde", name, cwd=course)
    assert run.returncode == 0, run.stderr
    with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as book:
        return {s.student_id: s.score for s in book.assignment_submissions(name)}


def release(course, name):
    run = python("nbgrader", "generate_assignment", name, cwd=course)
    assert run.returncode == 0, run.stderr


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    source = folder / "mon cours été"
    lab = notebook(
        "md # My lab",
        IMPORTS,
        'gt.exercise("walk-matrix")',
        'gt.question("walk-busiest")',
        PRIVATE,
        'W = np.loadtxt("data/club.txt")\nprint("SEC" + "RET" if triangles(W) else "")',
        HIDDEN,
        *(LONGEST, CHECKED, "slack = 9", ASKED, EXAM, PREDICTED),
        "md ![](attachment:a.png)\n\nBEGIN SOLUTION\n![](attachment:SECRET.png)\nEND SOLUTION",
        'gt.progress("lab")',
    )
    lab.cells[-2].attachments = {"a.png": PIXEL, "SECRET.png": PIXEL}
    write(source / "lab.ipynb", lab)
    (source / "data").mkdir()
    (source / "data" / "club.txt").write_text("0 1 1\n1 0 1\n1 1 0")
    (source / "data" / "hidden.txt").write_text("0 1 1\n1 0 1\n1 1 0 # SECRET")
    (source / "marks.csv").write_text("SECRET")
    build(folder / "built", source)
    release(folder / "built" / "nbgrader", "lab")
    return folder / "built"


on_one_worker = pytest.mark.xdist_group("lab")


@on_one_worker
def test_no_byte_that_is_handed_out_holds_a_secret(built):
    made = {name: unpacked(content) for name, content in files_under(built).items()}
    handed_out = [name for name in made if name.startswith(("student", "html", "nbgrader/release"))]
    assert {"student/data/club.txt", "nbgrader/release/lab/lab.ipynb"} < set(handed_out)
    assert [name for name in handed_out if re.search(b"SECRET|np.trace|key=size", made[name])] == []
    for name in ("student/lab.ipynb", "nbgrader/release/lab/lab.ipynb"):
        assert b"Turn it round" in made[name], "The search does look inside keys."
        assert [list(c.attachments) for c in read(built / name).cells if "attachments" in c] == [
            ["a.png"]
        ]
    assert b"SECRET" in made["solutions/lab.ipynb"]


@on_one_worker
def test_nothing_on_view_gives_a_choice_or_an_outcome_away(built):
    cells = read(built / "student/lab.ipynb").cells
    on_view = json.dumps([(cell.source, cell.get("outputs")) for cell in cells])
    assert "How many?" in on_view
    assert not re.search(r"BECAUSE|\b42\b|Yes\.|right=", on_view)


@on_one_worker
def test_a_key_holds_no_bytecode(built):
    key = mark_of(cell_of(read(built / "student/lab.ipynb"), "longest-test"))["key"]
    words = {word for _, word, _ in pickletools.genops(zlib.decompress(b64decode(key[2:])))}
    assert "lambda w: -len(w)" in words
    assert not any(isinstance(word, bytes) for word in words)


@on_one_worker
def test_the_student_edition_checks_from_stored_results_and_keeps_progress(built):
    student = (built / "student/lab.ipynb").read_bytes()
    lab = notebook(
        IMPORTS,
        'it = gt.exercise("longest")\nit.check(lambda words, size: min(words, key=size))',
        "it.check(lambda words, size: max(reversed(words), key=size))",
        "it.solution()",
        "print(it.beside(lambda *_: None, [], len), it.beside(lambda *_: 1, [], len))",
        'gt.question("exam").check("a")',
        'gt.question("open").check("a")',
        'print(gt.progress("lab"))',
    )
    cells = executed(lab, files={"lab.ipynb": student}).cells[1:]
    said = [c.outputs[0].get("text") or c.outputs[0].data["text/plain"] for c in cells]
    assert "This looks like the shortest" in said[0]
    assert "fails on 3 of 3 cases" in said[0]
    assert said[1].startswith("✓")
    assert "not released" in said[2]
    assert said[3] == "{} {'yours': 1}\n"
    assert said[4].startswith("Noted")
    assert said[6].startswith("2 of 6 done")
    assert re.findall("(?m)^(.) (?:Exercise|Question|Prediction)", said[6]) == list("○○✓✗✓○")


@on_one_worker
def test_clicked_typed_wrong_and_blank_submissions_get_their_marks(built):
    course = built / "nbgrader"

    def answered(folder, longest="max(words, key=size)"):
        lab = read(folder / "lab.ipynb")
        # A warning must not cost a right answer its points.
        answers = iter(["W / 0; return W.T / W.sum(1)", "W / 0; return (W @ W * W).sum() / 6"])
        for cell in lab.cells:
            if BLANK in cell.source:
                cell.source = cell.source.replace(BLANK, next(answers, f"return {longest}"))
        return lab

    clicked, typed = answered(built / "student"), answered(course / "release/lab")
    # This one is right on the cases that students see, and wrong on the hidden one.
    wrong = answered(built / "student", "max(words[-3:], key=size)")
    for id, letter in {"walk-busiest": "c", "open": "b", "exam": "a"}.items():
        click(clicked, id, letter)
        click(wrong, id, "b" if letter == "a" else "a")
        cell_of(typed, id).source += f'.check("{letter}")'
    blank = read(course / "release/lab/lab.ipynb")
    got = marks(course, "lab", {"clicked": clicked, "typed": typed, "wrong": wrong, "blank": blank})
    assert got == {"clicked": 12, "typed": 12, "wrong": 5, "blank": 0}
    assert not list((course / "autograded").rglob("hidden.txt"))
    assert not list((course / "autograded").rglob(".gsptutor-work"))


def test_a_submission_of_a_released_lesson_is_graded(tmp_path):
    name = "01-random-walks"
    write(tmp_path / f"source/{name}/{name}.ipynb", graded(read(NOTEBOOKS / f"{name}.ipynb")))
    (tmp_path / "nbgrader_config.py").write_text(CONFIGURATION)
    release(tmp_path, name)
    old = read(RELEASED / "notebooks" / f"{name}.ipynb")
    old.cells = notebook(IMPORTS).cells + [cell for cell in old.cells if mark_of(cell)]
    cell_of(old, "walk-matrix").source = "def walk_matrix(W):\n    return W.T / W.sum(axis=1)"
    cell_of(old, "walk-busiest").source = 'walk_busiest = "c"'
    cell_of(old, "walk-settling").source = 'walk_settling = "a"'
    assert marks(tmp_path, name, {"ada": old}) == {"ada": 3}


def test_a_submission_of_a_lab_with_the_released_markers_is_graded(tmp_path):
    write(tmp_path / "source/lab/lab.ipynb", graded(read(RELEASED / "course/lab.ipynb")))
    (tmp_path / "nbgrader_config.py").write_text(CONFIGURATION)
    release(tmp_path, "lab")
    old = read(RELEASED / "built/student/lab.ipynb")
    old.cells[-2].source = old.cells[-2].source.replace(BLANK, "return (W @ W * W).sum() / 6")
    assert marks(tmp_path, "lab", {"ada": old}) == {"ada": 3}


@pytest.mark.parametrize("path", sorted(NOTEBOOKS.glob("0[1-7]*.ipynb")), ids=lambda p: p.stem)
def test_a_lecturers_copy_of_a_released_lesson_suits_nbgrader(path):
    from nbgrader.nbgraderformat import MetadataValidator

    old = read(RELEASED / "notebooks" / path.name)
    MetadataValidator().validate_nb(new := graded(old))
    roles = [[c.metadata.nbgrader for c in n.cells if "nbgrader" in c.metadata] for n in (old, new)]
    assert roles[0] == roles[1]


def test_the_courses_form_of_a_lab_opens_again_and_keeps_edits():
    answer, check = LONGEST.replace("SECRET", ""), CHECKED.replace("points=4", "release=True")
    draft = notebook(IMPORTS, 'gt.exercise("walk-matrix")', answer, check, ASKED, PREDICTED)
    stored = for_the_course(draft, "lab.ipynb")
    assert not re.search("key=size|BECAUSE|right=", "".join(cell.source for cell in stored.cells))
    stored.cells[1].source += " An edit to the task."
    stored.cells[2].source = stored.cells[2].source.replace("Return S", "Give S")
    assert [cell.source for cell in opened(stored).cells[-4:]] == [answer, check, ASKED, PREDICTED]
    assert for_the_course(stored, "lab.ipynb") == stored


def test_one_of_our_exercises_can_be_rewritten_as_a_private_one():
    lab = read(RELEASED / "course" / "lab.ipynb")
    lab.cells[3:] = lab.cells[3:5]
    lab.cells[3].source = PRIVATE.replace("triangles", "walk_matrix")
    lab.cells[4].source = HIDDEN
    answer, test = graded(lab).cells[3:]
    assert "np.trace" in answer.source
    assert "hidden.txt" in test.source
    assert test.metadata.nbgrader.points == 3
    assert "SECRET" not in json.dumps(without_secrets(solved(lab)))


@pytest.mark.parametrize(
    ("words", "points"),
    [
        ("", 1),
        ("(3 points)", 3),
        ("(3 pts)", 3),
        ("[1 Mark]", 1),
        ("2,5 marks", 2.5),
        ("(.5pt)", 0.5),
    ],
)
def test_points_are_read_however_they_are_spelled(words, points):
    (cell,) = graded(notebook(HIDDEN.replace("(3 marks)", words))).cells
    assert cell.metadata.nbgrader.points == points


@pytest.mark.parametrize(
    "source",
    [
        "# begin solution\nSECRET\n# end solution",
        "x = 1\r\n###BEGIN SOLUTION\r\nSECRET\r\n###END SOLUTION\r\n",
        "### BEGIN HIDDEN TEST\nSECRET\n### END HIDDEN TEST",
        "md Why?\n=== BEGIN MARK SCHEME ===\nSECRET\n=== END MARK SCHEME ===",
        "md <!-- BEGIN SOLUTION -->\nSECRET\n<!-- END SOLUTION -->",
    ],
)
def test_a_marker_hides_its_secret_however_it_is_spelled(source):
    assert "SECRET" not in json.dumps(without_secrets(notebook(source)))


def test_a_private_exercise_keeps_its_grading_names_when_cells_are_added_above():
    lab = notebook(PRIVATE, HIDDEN)
    handed_out = [cell.metadata.nbgrader for cell in graded(lab).cells]
    lab.cells[:0] = notebook("md A note that was added later.").cells
    assert [cell.metadata.nbgrader for cell in graded(lab).cells[1:]] == handed_out


def test_a_cell_of_hidden_tests_tells_students_to_leave_it():
    (shown,), (source,) = (make(notebook(HIDDEN)).cells for make in (without_secrets, graded))
    assert "Leave this cell" in shown.source
    assert source.source.startswith(f"{shown.source}\n### BEGIN HIDDEN TESTS\n")


def test_a_cell_marked_with_nbgraders_toolbar_is_hidden_whole():
    lab = notebook("SECRET")
    lab.cells[0].metadata.nbgrader = {"solution": True}
    assert "SECRET" not in json.dumps(without_secrets(lab))


@pytest.mark.parametrize(
    ("sources", "cause"),
    [
        (["### BEGIN SOLUTION\nx = 1"], "do not pair up"),
        (["### BEGN SOLUTION\nx = 1\n### END SOLUTION"], "do not pair up"),
        (["x = 1  ### BEGIN SOLUTION\ny = 2  ### END SOLUTION"], "lines of their own"),
        ([f"{PRIVATE}\n{HIDDEN}"], "a cell of their own"),
        ([HIDDEN.replace("3 marks", "three marks")], "unclear"),
        ([HIDDEN.replace("3 marks", "3 Punkte")], "unclear"),
        ([f"{LONGEST}\n{CHECKED}"], "a cell of its own"),
        (["def longest(words, size): ...", CHECKED], "needs ### BEGIN SOLUTION"),
        ([CHECKED], "defines longest"),
        ([ASKED, ASKED], "a second time"),
    ],
)
def test_a_lab_that_is_written_wrongly_is_refused(sources, cause):
    with pytest.raises(ValueError, match=cause):
        graded(notebook(*sources))


@pytest.mark.parametrize(
    ("sources", "cause"),
    [
        ([f"exam = {EXAM}"], "would be handed out"),
        ([LONGEST, CHECKED.replace("word in words", "longest(words, size)")], "use longest"),
        (
            [
                PRIVATE.replace("triangles", "walk_matrix"),
                'gt.exercise("walk-matrix").check(walk_matrix)',
            ],
            "refuses the solution",
        ),
    ],
)
def test_a_build_that_would_leak_or_mislead_is_refused(tmp_path, sources, cause):
    write(tmp_path / "source" / "lab.ipynb", notebook(IMPORTS, *sources))
    with pytest.raises(ValueError, match=cause):
        build(tmp_path / "built", tmp_path / "source")
    assert not (tmp_path / "built" / "student").exists()


def test_a_new_lab_replaces_nothing_and_has_a_plain_name(tmp_path):
    before = new_lab(tmp_path / "course", "week-1").read_bytes()
    for name, cause in {"week-1.ipynb": "already there", "../up": "letters, digits"}.items():
        with pytest.raises(ValueError, match=cause):
            new_lab(tmp_path / "course", name)
    assert files_under(tmp_path) == {"course/week-1.ipynb": before}
