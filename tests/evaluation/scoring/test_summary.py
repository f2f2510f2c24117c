import json
import math
import random
from collections import defaultdict
from statistics import mean, median

import pytest

from roomspace.api import load, score
from roomspace.output.manifest import Baseline
from roomspace.tasks.answers.writing import ask_for_quantity

TOLERANCES = (0.05, 0.1, 0.2, 0.4, 0.8, 1.6, 3.2)


def row(name, room, **more):
    blank = {"kind": "k", "question_type": "choice", "prompt": "?", "choices": ["a", "b"]}
    return blank | {"id": name, "scene_id": room, "answer": ["a"], "level": 1, "group": name} | more


def length(name, room, ending=ask_for_quantity("number")):  # noqa: B008
    return row(name, room, question_type="number", choices=[], answer=["2.00"], prompt=ending)


def said(name, answer, **more):
    return {"id": name, "reply": f"Answer: {answer}", **more}


def test_the_figures_agree_with_a_separate_computation(dataset_of, replies_file, roomspace):
    rng, rows, lines, marks = random.Random(0), [], [], defaultdict(list)
    for room in range(40):
        for twin in "xy":
            name, level = f"{room}{twin}", room % 4 + 1
            place = {"question_type": "position", "choices": [], "answer": ["1.00", "2.00"]}
            rows.append(row(name, room, level=level, group=f"g{room}", **place))
            for repeat in range(2):
                error = round(rng.uniform(0, 0.3 * level**1.5), 2) + 0.005
                tokens = {"input": 100 + room, "output": 7}
                lines.append(said(name, f"1, {2 + error:.3f}", repeat=repeat, tokens=tokens))
                marks[room].append((repeat, error, mean(error <= t for t in TOLERANCES)))
    known = Baseline(table="t", kind="k", question_type="position", rows=80, majority=0.3)
    dataset = dataset_of({"t": rows}, baselines=[known])
    done = roomspace("score", dataset.location, replies_file(lines), "--json", "--no-report")
    (model,) = json.loads(done.stdout)["models"]
    summary = model["tasks"]["t"]

    by_room = {room: mean(credit for *_, credit in some) for room, some in marks.items()}
    by_level = {n + 1: mean(by_room[room] for room in range(n, 40, 4)) for n in range(4)}
    twins = mean(
        all(error <= 0.4 for r, error, _ in some if r == repeat)
        for some in marks.values()
        for repeat in range(2)
    )
    credit = mean(by_room.values())
    assert (summary["n"], summary["measured"], summary["twin_groups"]) == (80, 160, 40)
    assert (summary["credit"], summary["twins_right"]) == pytest.approx((credit, twins))
    assert {int(n): at["credit"] for n, at in summary["steps"].items()} == pytest.approx(by_level)
    assert summary["below_half_at"] == min(n for n in by_level if by_level[n] < 0.5) > 1
    assert summary["median_error"] == pytest.approx(
        median(error for some in marks.values() for _, error, _ in some)
    )
    assert (summary["blind"], model["baselines"]) == (pytest.approx(0.3), {})
    spent = 4 * sum(range(100, 140))
    assert summary["tokens"] == {"replies": 160, "input": spent, "output": 1120, "reasoning": None}
    error = math.sqrt(sum((c - credit) ** 2 for c in by_room.values()) / 39 / 40)
    low, high = summary["interval"]
    assert low < credit - 2 * error < credit + 2 * error < high < low + 0.25
    assert model["overall"] == summary
    assert model["accuracy"] != summary["credit"] == pytest.approx(model["measures"]["credit"])


def test_a_group_counts_only_when_all_its_twins_are_answered(dataset_of, replies_file):
    groups = {"whole": "aa", "split": "ab", "cut": "a ", "alone": "a"}
    rows = [row(f"{g}{n}", 0, group=g) for g in groups for n in range(len(groups[g]))]
    lines = [said(f"{g}{n}", a) for g in groups for n, a in enumerate(groups[g]) if a != " "]
    summary = score(dataset_of({"t": rows}), replies_file(lines)).models[0].overall
    assert (summary.twin_groups, summary.twins_right) == (2, 0.5)


def test_areas_and_unparsed_replies_have_no_error_in_metres(dataset_of, replies_file):
    rows = [length("near", 0), length("mute", 1), length("area", 2, "How many square metres?")]
    lines = [said("near", 2.25), said("mute", "dunno"), said("area", 30)]
    summary = score(dataset_of({"t": rows}), replies_file(lines)).models[0].overall
    assert (summary.measured, summary.median_error, summary.blind) == (1, 0.25, None)


def test_each_kind_has_its_own_best_baseline(toy, replies_file, right_replies):
    summary = score(toy, replies_file(right_replies(toy))).models[0].tasks["text"]
    assert summary.blind == pytest.approx((0.55 + 1 / 7) / 2)
    assert (summary.scale, list(summary.steps), summary.below_half_at) == ("hops", [2, 10], None)
    assert (summary.median_error, summary.twins_right, summary.tokens) == (None, None, None)


@pytest.mark.parametrize(("choices", "blind"), [(9, 0.5), (3, None)])
def test_a_rare_kind_with_no_baseline_is_left_out(dataset_of, replies_file, choices, blind):
    rows = [length("far", 0), *(row(f"{n}", n) for n in range(choices))]
    lines = [said(one["id"], "a") for one in rows]
    assert score(dataset_of({"t": rows}), replies_file(lines)).models[0].overall.blind == blind


def test_score_opens_with_a_line_for_each_task(dataset_of, replies_file, roomspace):
    first = [row(f"s{n}", n, level=n // 2 + 1) for n in range(6)]
    dataset = dataset_of({"steps": first, "flat": [row("f", 0, level=None)]})
    lines = [said(f"s{n}", answer) for n, answer in enumerate("aaabbb")] + [said("f", "a")]
    printed = roomspace("score", dataset.location, replies_file(lines), "--no-report").stdout
    title, _, steps, flat, both = (line.split() for line in printed.splitlines()[:5])
    assert (title, steps[:4], steps[-3:]) == (
        ["Summary"], ["steps", "replies", "6", "0.500"], ["0.500", "level", "3"],
    )  # fmt: skip
    assert (flat[0], flat[-1], both[:4]) == ("flat", "–", ["all", "replies", "7", "0.571"])


def test_a_kind_of_one_length_is_no_step_of_the_ladder(dataset_of, replies_file):
    ladder = [row(f"{hops}", hops, level=None, hops=hops) for hops in (2, 4, 6)]
    rows = [*ladder, row("hard", 0, kind="other", level=None, hops=3)]
    lines = [said("2", "a"), said("4", "a"), said("6", "b"), said("hard", "b")]
    summary = score(dataset_of({"t": rows}), replies_file(lines)).models[0].tasks["t"]
    assert (summary.n, list(summary.steps), summary.below_half_at) == (4, [2, 4, 6], 6)


def test_an_accuracy_is_no_baseline_for_partial_credit(roomspace, tmp_path, replies_file):
    roomspace("suite", "rcc8", "--size", 4, "--out", tmp_path / "rcc8")
    lines = [said(r["id"], ", ".join(r["answer"])) for r in load(tmp_path / "rcc8").rows("rcc8")]
    summary = score(tmp_path / "rcc8", replies_file(lines)).models[0].overall
    assert (summary.credit, summary.blind) == (1, None)
