import json
import subprocess
import sys

import pytest

from roomspace.core.errors import BadInput
from roomspace.evaluation.score import assess_files, score
from roomspace.evaluation.scoring.confusion import confusions

MIXED = [
    {"id": "0/yn", "reply": "Answer: Yes"},
    {"id": "1/yn", "reply": "Answer: Yes or No"},
    {"id": "2/yn", "reply": "Who knows?"},
    {"id": "0/fr", "reply": "Answer: north"},
    {"id": "1/fr", "reply": "Answer: east, north"},
    {"id": "3/fr", "reply": "Answer: east"},
    {"id": "5/fr", "reply": "Answer: north, east, south"},
    {"id": "2/fr", "reply": "Answer: south"},
]


def test_figures_worked_by_hand(toy, replies_file, monkeypatch):
    monkeypatch.setattr("roomspace.evaluation.scoring.results._BATCH_LINES", 3)
    scores = score(toy, replies_file(MIXED))
    assert (scores.n, scores.accuracy, scores.unparsed) == (8, 3 / 8, 1 / 8)
    (model,) = scores.models
    assert model.model == "replies"
    assert model.measures == pytest.approx({
        "weighted accuracy": 3.5 / 8,
        "exact match": 2 / 5,
        "jaccard": (0 + 1 + 1 / 2 + 2 / 3 + 1) / 5,
        "jaccard of a guess": (2 * 1 / 3 + 3 * 10 / 21) / 5,
        "consistent": 3 / 5,
    })  # fmt: skip
    assert model.baselines == pytest.approx({"chance": (3 / 2 + 5 / 7) / 8})
    assert model.by["kind"]["o2"].baselines == pytest.approx({"chance": 0.5, "majority": 0.55})
    assert [(hops, f.n) for hops, f in model.by["hops"].items()] == [("2", 4), ("10", 4)]


def test_intervals_are_clustered_by_room(toy, replies_file, right_replies):
    def width(is_wrong):
        lines = [r | {"reply": ""} if is_wrong(n) else r for n, r in enumerate(right_replies(toy))]
        low, high = score(toy, replies_file(lines)).models[0].interval
        return high - low

    assert width(lambda n: n < 12) > 1.2 * width(lambda n: 2 <= n < 4 or (n > 3 and n % 2))


def test_by_takes_any_column_of_the_row_or_its_room(toy, replies_file, right_replies):
    by = score(toy, replies_file(right_replies(toy)), by="room_type,p,answer").models[0].by
    assert {value: f.n for value, f in by["room_type"].items()} == {"bedroom": 6, "kitchen": 18}
    assert (len(by["p"]), by["p"]["0 to 0.05"].n, by["answer"]["north, east"].n) == (10, 4, 6)
    with pytest.raises(BadInput, match="did you mean 'hops'"):
        score(toy, replies_file(MIXED), by="hop")


def test_confusion_counts_rows_with_one_right_direction(toy, replies_file):
    lines = [*MIXED, {"id": "4/fr", "reply": "south, east"}, {"id": "6/fr", "reply": "?"}]
    (matrix,) = confusions(assess_files(toy, replies_file(lines), (), None).matching.marked)
    assert matrix.directions == ["N", "E", "S"]
    assert matrix.counts == [[0] * 5, [0] * 5, [1, 0, 1, 1, 1]]


def test_ids_without_a_partner_are_reported(toy, replies_file, roomspace):
    lines = [
        {"id": "0/yn", "reply": "No"},
        {"id": "0/yn", "reply": "Yes"},
        {"id": "9/zz", "reply": "Yes"},
        {"id": "1/yn", "reply": "No", "digest": "of another row"},
    ]
    done = roomspace("score", toy.location, replies_file(lines), "--json", "--no-report")
    result = json.loads(done.stdout)
    assert (result["n"], result["accuracy"], result["unparsed"]) == (1, 1, 0)
    assert result["unscored"] == {
        "unknown": 1,
        "repeated": 1,
        "missing": 22,
        "stale": 1,
        "ungraded": 0,
        "failed": 0,
    }
    assert all(part in done.stderr for part in ("1 unknown", "'9/zz'", "1 repeated", "22 missing"))


@pytest.mark.parametrize(
    ("lines", "cause"), [([], "no replies"), ([{"id": "x", "reply": ""}], "1 unknown")]
)
def test_nothing_to_score_is_refused(toy, replies_file, roomspace, lines, cause):
    done = roomspace("score", toy.location, replies_file(lines))
    assert (done.returncode, done.stdout, cause in done.stderr) == (2, "", True)


def test_repeats_are_averaged_and_compared_on_shared_rows(toy, replies_file):
    said = [("0/yn", 0, "Yes"), ("0/yn", 1, "No"), ("2/yn", 0, "Yes"), ("2/yn", 1, "Yes")]
    lines = [{"id": i, "repeat": n, "reply": r} for i, n, r in [*said, ("4/yn", 0, "No")]]
    (model,) = score(toy, replies_file(lines)).models
    assert (model.n, model.accuracy, model.repeats) == (3, 0.5, [1, 0.5])
    assert model.prediction_margin == pytest.approx(12.706 * 0.5**1.5, rel=1e-3)


def test_models_are_paired_and_rows_levelled(toy, replies_file):
    right_in = {0: 6, 2: 5, 4: 4, 6: 2, 8: 1}  # How many of six models, by room.
    lines = [
        {"id": f"{room}/yn", "model": f"m{n}", "reply": "Yes" if n < count else "No"}
        for room, count in right_in.items()
        for n in range(6)
    ]
    lines.append({"id": "1/yn", "model": "m0", "reply": "Yes"})
    assessment = assess_files(toy, replies_file(lines), (), None)
    gap = assessment.scores.differences[3]
    assert (gap.first, gap.second, gap.n, gap.difference) == ("m0", "m4", 5, 0.6)
    assert gap.interval == pytest.approx((-0.080, 1), abs=1e-3)
    assert list(assessment.results.difficulty()) == [
        ("easy", 2, [1, 1, 1, 1, 1, 0.5]),
        ("medium", 2, [1, 1, 0.5, 0.5, 0, 0]),
        ("hard", 1, [1, 0, 0, 0, 0, 0]),
    ]


def test_a_row_that_is_right_in_half_the_repeats_is_not_easy(toy, replies_file):
    lines = [
        {"id": "0/yn", "model": model, "repeat": repeat, "reply": reply}
        for model in "ab"
        for repeat, reply in enumerate(["Yes", "No"])
    ]
    results = assess_files(toy, replies_file(lines), (), None).results
    assert list(results.difficulty()) == [("hard", 1, [0.5, 0.5])]


def test_runs_of_one_model_are_named_by_what_differs(toy, replies_file):
    files = [
        replies_file([MIXED[0] | {"model": "m", "settings": {"seed": 0, "prompt": p}}], p)
        for p in ("bare", "cot")
    ]
    assert [m.model for m in score(toy, files).models] == ["m (prompt bare)", "m (prompt cot)"]


def test_a_setting_that_is_unset_names_no_run(toy, replies_file):
    lines = [MIXED[0] | {"model": "m", "settings": {"top_p": p}} for p in (None, 0.5)]
    assert [m.model for m in score(toy, replies_file(lines)).models] == ["m", "m (top_p 0.5)"]


def test_files_of_one_name_are_different_models(toy, replies_file, tmp_path):
    (tmp_path / "other").mkdir()
    files = (
        replies_file(MIXED[:1]),
        replies_file([MIXED[0] | {"reply": "No"}], "other/replies.jsonl"),
    )
    assert [model.accuracy for model in score(toy, files).models] == [1, 0]


def test_figures_are_printed_by_a_column_only_on_request(toy, replies_file, roomspace):
    command = "score", toy.location, replies_file(MIXED), "--no-report"
    plain = roomspace(*command)
    assert ("Accuracy by" in plain.stdout, "read from" in plain.stderr) == (False, False)
    assert "Accuracy by hops" in roomspace(*command, "--by", "hops").stdout


def test_no_extra_is_needed(toy, replies_file, tmp_path):
    program = (
        "import sys; sys.modules.update(dict.fromkeys("
        "['inspect_ai', 'matplotlib', 'scipy', 'gymnasium']));"
        "from roomspace.cli.main import main; main()"
    )
    command = [sys.executable, "-c", program, "score", toy.location, replies_file(MIXED)]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "0.375" in done.stdout
    assert "'eval' extra" in done.stderr
    assert "0.375" in (tmp_path / "replies-report/index.html").read_text()


def test_rows_picked_by_modality_have_a_majority_of_their_own(toy, replies_file):
    lines = [
        {"id": f"{n}/yn", "reply": "No", "settings": {"modality": "image"}} for n in (0, 1, 3, 5)
    ]
    models = score(toy, replies_file([*lines, MIXED[0]])).models
    assert [model.baselines["majority"] for model in models] == [0.75, 0.55]


def test_another_programs_tokens_and_reasoning_are_passed_over(toy, replies_file):
    line = {"id": "0/yn", "reply": "Yes", "tokens": 123, "reasoning": ["No"], "requested": True}
    (model,) = score(toy, replies_file([line])).models
    assert (model.accuracy, "input tokens" in model.measures) == (1, False)
