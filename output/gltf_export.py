"""A stored scene as glTF, with the cameras of its stored pictures."""

from collections.abc import Iterator
from itertools import groupby

from roomspace.core.records import Row, validated
from roomspace.core.seeding import Seed
from roomspace.output.dataset import Dataset
from roomspace.output.schemas.frames import FRAMES, FRAMES_TABLE, camera_of
from roomspace.render.cameras.named import CAMERAS
from roomspace.render.encoding import decode
from roomspace.render.gltf import glb_of
from roomspace.render.settings import RenderSettings
from roomspace.scenes.scene import Scene


class GltfExporter:
    """For the scenes of one split, which must come in order."""

    def __init__(self, dataset: Dataset, split: str) -> None:
        config = dataset.manifest.config_of(split)
        options = {name: config[name] for name in RenderSettings.model_fields if name in config}
        self._settings = validated(RenderSettings, options, dataset.folder.name)
        self._seed, self._split = config.get("seed", 0), split
        self._frames = _frames_by_scene(dataset, split)
        self._next = next(self._frames, None)

    def glb(self, scene: Scene) -> bytes:
        frames: list[Row] = []
        if self._next and self._next[0] == scene.scene_id:
            frames, self._next = self._next[1], next(self._frames, None)
        cameras = {name: place(scene, self._settings) for name, place in CAMERAS.items()}
        cameras |= {
            row["frame_id"]: camera_of(row, decode(row, colour=False).mask.shape) for row in frames
        }
        edits = {
            row["frame_id"]: {name: row[name] for name in ("changes", "hidden") if row[name]}
            for row in frames
        }
        rng = self._settings.decor_rng(Seed(self._seed, self._split, scene.scene_id))
        return glb_of(scene, rng, cameras, edits)


def _frames_by_scene(dataset: Dataset, split: str) -> Iterator[tuple[int, list[Row]]]:
    if FRAMES_TABLE in dataset.tables:
        columns = [name for name in FRAMES.names if name not in ("image", "depth")]
        rows = dataset.rows(FRAMES_TABLE, columns, split)
        for scene_id, frames in groupby(rows, key=lambda row: row["scene_id"]):
            yield scene_id, list(frames)
