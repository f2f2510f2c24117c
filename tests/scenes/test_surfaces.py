import json
import math

from roomspace.scenes.catalogue import assets
from roomspace.scenes.footprints import turned
from roomspace.scenes.surfaces import counter_runs, is_round, surfaces


def test_every_surface_lies_within_its_asset():
    for asset in assets().values():
        for top in surfaces(asset):
            assert 0 < top.height <= asset.size_y + 1e-9
            assert -asset.size_x / 2 <= top.min_x < top.max_x <= asset.size_x / 2
            assert -asset.size_z / 2 <= top.min_z < top.max_z <= asset.size_z / 2
            if is_round(asset):
                assert math.hypot(top.max_x / asset.size_x, top.max_z / asset.size_z) < 0.5001


def test_what_unity_put_on_real_counters_lies_on_our_runs(shared_data):
    shapes = set()
    for path in (shared_data / "houses").iterdir():
        for counter in json.loads(path.read_text())["objects"] or []:
            if not counter["assetId"].startswith("Countertop"):
                continue
            runs = counter_runs(assets()[counter["assetId"]])
            shapes.add(len(runs))
            for child in counter["children"]:
                step = (child["position"][axis] - counter["position"][axis] for axis in "xz")
                x, z = turned(*step, -counter["rotation"]["y"])
                assert any(r.min_x <= x <= r.max_x and r.min_z <= z <= r.max_z for r in runs)
    assert shapes == {1, 2, 3}
