"""A stream in real PyTorch workers and ranks. PyTorch is too heavy for the extra `dev`."""

import json
import os
import pickle
import subprocess
import sys

import pytest

from roomspace.api import stream

pytest.importorskip("torch", reason="needs PyTorch")

OPTIONS = {"tasks": "text,visual", "kinds": "o2", "image_size": 128, "size": 9, "per_room": 2}
PROGRAM = """
import json, pickle, sys

if __name__ == "__main__":
    from datasets.distributed import split_dataset_by_node
    from torch import distributed
    from torch.utils.data import DataLoader

    def ids(items, start):
        loader = DataLoader(items, 3, num_workers=2, collate_fn=list, multiprocessing_context=start)
        return [item["id"] for batch in loader for item in batch]

    folder, rank = sys.argv[1], int(sys.argv[2])
    distributed.init_process_group("gloo", f"file://{folder}/group", rank=rank, world_size=2)
    items = pickle.load(open(f"{folder}/stream", "rb"))
    found = {start: ids(items, start) for start in ("fork", "spawn")}
    found["datasets"] = ids(split_dataset_by_node(items.to_dataset(shards=4), rank, 2), "spawn")
    print(json.dumps(found))
"""


def test_two_ranks_of_two_workers_read_each_item_once(tmp_path):
    (tmp_path / "stream").write_bytes(pickle.dumps(items := stream(**OPTIONS)))
    (tmp_path / "read.py").write_text(PROGRAM)
    whole = sorted(item["id"] for item in items)
    command = [sys.executable, tmp_path / "read.py", tmp_path]
    env = os.environ | {"GLOO_SOCKET_IFNAME": "lo" if sys.platform == "linux" else "lo0"}
    ranks = [subprocess.Popen([*command, n], stdout=subprocess.PIPE, env=env) for n in "01"]
    first, second = (json.loads(rank.communicate()[0]) for rank in ranks)
    for way in "fork", "spawn", "datasets":
        assert first[way] and second[way]
        assert sorted(first[way] + second[way]) == whole, way
