import json
import multiprocessing
import os
import sys
from functools import partial

import psutil
import pytest

from roomspace.api import BadInput, build, load
from roomspace.pipeline.execution.cluster import local_runner
from roomspace.pipeline.execution.processes import side_by_side

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")


def test_results_come_in_order_from_other_processes_which_then_end():
    jobs = [partial(lambda n: (n, os.getpid()), n) for n in range(20)]
    numbers, pids = zip(*side_by_side(jobs, 3), strict=True)
    assert numbers == tuple(range(20))
    assert len(set(pids) - {os.getpid()}) == 3
    assert not any(map(psutil.pid_exists, pids))


def test_the_jobs_of_children_that_die_are_done_all_the_same():
    parent = os.getpid()
    jobs = [partial(lambda n: n if os.getpid() == parent else os._exit(1), n) for n in range(5)]
    assert list(side_by_side(jobs, 2)) == [0, 1, 2, 3, 4]


def test_a_job_that_fails_raises_here_after_those_before_it():
    results = side_by_side([partial(divmod, 6, n) for n in (3, 0, 2)], 2)
    assert next(results) == (2, 0)
    with pytest.raises(ZeroDivisionError):
        next(results)


def test_a_process_that_may_have_no_children_runs_its_tasks_itself(monkeypatch):
    monkeypatch.setattr(multiprocessing.current_process(), "daemon", True)
    with local_runner(tasks=2, workers=2) as run:
        assert dict(run([("a", os.getpid), ("b", os.getpid)])) == dict.fromkeys("ab", os.getpid())


def test_a_shard_that_processes_share_has_the_same_files(tmp_path):
    for workers in 1, 2:
        build(tmp_path / str(workers), size=16, workers=workers, kinds="o2", image_size=128)
    assert load(tmp_path / "1").manifest == load(tmp_path / "2").manifest


def test_houses_that_processes_read_come_in_order_and_fail_in_their_turn(tmp_path):
    floors = ([[0, 0], [0, 3], [3 + n / 10, 3], [3 + n / 10, 0]] for n in range(80))
    lines = [json.dumps({"floor": floor, "objects": []}) for floor in floors]
    lines[70], lines[72] = '{"floor": 1, "objects": []}', "{broken}"
    (houses := tmp_path / "houses.jsonl").write_text("\n".join(lines))
    options = {"source": houses, "renderer": "none", "kinds": "o2", "workers": 2}
    build(tmp_path / "before", size=70, **options)
    widths = [row["width"] for row in load(tmp_path / "before").rows("scenes", ["width"])]
    assert widths == pytest.approx([3 + n / 10 for n in range(70)])
    with pytest.raises(BadInput, match="line 71"):
        build(tmp_path / "past", size=71, **options)
    assert build(tmp_path / "all", skip_bad=True, **options).skips["unreadable house"] == 2
