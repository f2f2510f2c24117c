import hashlib
import json
import re
from importlib.metadata import EntryPoint
from pathlib import Path

import numpy as np
import pytest

from roomspace.calculi.boxes import orders
from roomspace.calculi.registry import CALCULI
from roomspace.core.errors import BadInput
from roomspace.solver.records import solve_record
from roomspace.tasks import plugins
from roomspace.tasks.plugins import load_plugins, load_source, unload_plugins


@pytest.fixture
def reach_file():
    yield Path(__file__).parents[2] / "examples" / "reach.py"
    unload_plugins()


def test_a_file_is_loaded_once_however_it_is_saved(reach_file, tmp_path):
    (plugin,) = load_plugins([reach_file])
    assert (plugin.name, plugin.calculi) == ("reach.py", ("reach",))
    assert plugin.sha256 == hashlib.sha256(reach_file.read_bytes()).hexdigest()
    assert CALCULI["reach"].codes == ("reach:near", "reach:apart")
    (tmp_path / "copy.py").write_text(plugin.source, "utf-8-sig", newline="\r\n")
    assert load_plugins([reach_file, tmp_path / "copy.py"]) == [plugin]


def test_a_worker_loads_it_from_its_text(reach_file):
    (plugin,) = load_plugins([reach_file])
    table = CALCULI["reach"].table(12)
    unload_plugins()
    assert "reach" not in CALCULI
    assert load_source(plugin.name, plugin.source) == plugin
    assert np.array_equal(CALCULI["reach"].table(12), table)


@pytest.mark.parametrize("target", ["reach", "reach:CALCULI"])
def test_an_installed_plugin_needs_no_flag(reach_file, monkeypatch, target):
    monkeypatch.syspath_prepend(reach_file.parent)
    monkeypatch.setattr("sys.dont_write_bytecode", True)
    point = EntryPoint("mine", target, "roomspace.calculi")
    monkeypatch.setattr(plugins, "_entry_points", lambda: [point])
    (plugin,) = load_plugins()
    assert (plugin.name, plugin.calculi) == ("mine", ("reach",))
    assert load_source(plugin.name, plugin.source) is plugin


def test_a_broken_installed_plugin_is_named(monkeypatch):
    point = EntryPoint("mine", "no_such_module", "roomspace.calculi")
    monkeypatch.setattr(plugins, "_entry_points", lambda: [point])
    with pytest.raises(BadInput, match=r"plug-in mine \(no_such_module\): ModuleNotFoundError"):
        load_plugins()


RESULT = "np.where(3 * steps <= side, 0, 1)"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("def relate", "def def", r"line \d+: SyntaxError"),
        ("import numpy as np", "import nampy", r"line 6: ModuleNotFoundError"),
        ("import numpy as np", "raise SystemExit", "SystemExit"),
        ("CALCULI =", "OTHER =", "must set CALCULI"),
        ("CALCULI = [", "CALCULI = [1,", "holds 1, not a PointCalculus"),
        ("relate=relate,", "", "missing 1 required .* 'relate'"),
        ('"reach"', '"o2"', "the name 'o2' is taken"),
        ('"reach"', '"a+b"', "lower-case letters"),
        ('"apart":', '"Near":', "each relation must differ"),
        ('"apart":', '"a, b":', "the relation 'a, b' must be"),
        ('"out of reach of"', '"within reach of"', "each phrase must differ"),
        ('"out of reach of"', "None", "the phrase None"),
        (', "apart": "out of reach of"', "", "2 or more names"),
        ("convention=(", "convention=None and (", "convention must say"),
        (RESULT, "1 / 0", r"line \d+: relate of 'reach' raised ZeroDivisionError"),
        (RESULT, "0", r"gave shape \(\)"),
        (RESULT, "steps / 2", "integers, not float64"),
        (RESULT, "steps", "gave 2, but the indices are 0 to 1"),
        (RESULT, "np.random.default_rng().integers(2, size=steps.shape)", "two answers"),
    ],
)
def test_a_broken_plugin_is_told_what_is_wrong(reach_file, tmp_path, old, new, message):
    (tmp_path / "mine.py").write_text(reach_file.read_text().replace(old, new))
    with pytest.raises(BadInput, match=rf"mine\.py.*{message}"):
        load_plugins([tmp_path / "mine.py"])
    assert "reach" not in CALCULI


def test_a_fault_on_another_grid_still_names_the_file(reach_file):
    load_source("mine.py", reach_file.read_text().replace(RESULT, "steps // 12"))
    with pytest.raises(BadInput, match=r"mine\.py.*gave 2"):
        CALCULI["reach"].table(36)


def test_a_cut_file_loads_or_is_refused(reach_file):
    source, refused = reach_file.read_text(), 0
    for length in range(0, len(source), 7):
        try:
            load_source("mine.py", source[:length])
        except BadInput:
            refused += 1
    assert refused >= len(source) // 7


EXAMPLES = Path(__file__).parents[2] / "examples"


def test_plugins_of_poses_and_boxes_are_solved(reach_file):
    load_plugins([EXAMPLES / "in_view.py", EXAMPLES / "nesting.py"])
    facts = [["bed", "heading:N", "room"], ["desk", "S", "bed"]]
    asked = {"facts": facts, "query": ["bed", "desk"], "calculus": "in_view"}
    assert solve_record(asked)["gold"] == ["in_view:neither", "in_view:watched"]
    facts = [["cup", "nesting:inside", "tray"], ["tray", "matrix:N", "bed"]]
    asked = {"facts": facts, "query": ["bed", "cup"], "calculus": "nesting"}
    assert solve_record(asked)["gold"] == ["nesting:abreast"]


@pytest.mark.parametrize(
    "inside",
    [
        "(high - low < other_high - other_low)",  # Sizes.
        "(low + high < other_low + other_high)",  # Centres.
        "(np.abs(high - other_low) < 0.005)",  # A tolerance.
        "(other_low - high > 50)",
        "(low < 0)",
        "(low < other_low[..., ::-1])",  # One axis against another.
    ],
)
def test_a_box_function_of_more_than_order_is_refused_with_an_example(reach_file, inside):
    source = (EXAMPLES / "nesting.py").read_text()
    source = source.replace("((other_low <= low) & (high <= other_high))", inside)
    with pytest.raises(BadInput, match=r"mine\.py.*only on the order") as refusal:
        load_source("mine.py", source)
    scope = {}
    exec(source, scope)
    shown = re.findall(r"'(\w+)' for a = (.*?\]\]), b = (.*?\]\])", str(refusal.value))
    first, second = ([np.array(json.loads(box), float) for box in boxes] for _, *boxes in shown)
    assert np.array_equal(orders(*first), orders(*second))
    names = list(scope["CALCULI"][0].relations)
    said = [names[scope["relate"](*boxes)] for boxes in (first, second)]
    assert said == [name for name, *_ in shown] and said[0] != said[1]
