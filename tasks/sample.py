"""One room as tasks see it. Nothing is drawn until a task asks."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property, partial

from roomspace.core.records import Row
from roomspace.core.seeding import Seed
from roomspace.output.schemas.scenes import PICTURE_PARTS, STORED_VIEWS, view_column
from roomspace.render import renderers
from roomspace.render.cameras.camera import Camera
from roomspace.render.cameras.named import camera_named
from roomspace.render.encoding import decode
from roomspace.render.picture import Picture, Stage
from roomspace.render.settings import RenderSettings
from roomspace.scenes.scene import Scene, SceneObject
from roomspace.tasks.frames import Edit, Frame, edit_of, frame_id


class Sample:
    def __init__(
        self, scene: Scene, seed: Seed, settings: RenderSettings, stored: Row | None = None
    ) -> None:
        """`stored` is the room's row of `scenes`, where it is being read and not made."""
        self.scene, self.seed, self.settings, self._stored = scene, seed, settings, stored
        self.frames: dict[str, Frame] = {}
        """By id, each that a task has asked for."""
        self.skips: Counter[str] = Counter()
        """Questions that could not be asked, by reason. Tasks add to it, and to `notes`."""
        self.notes: Counter[str] = Counter()
        self._stages = _Stages(scene, seed, settings)
        self._cameras: dict[str, Camera] = {}

    def frame(
        self,
        camera: Camera | str,
        *,
        changes: Sequence[SceneObject] = (),
        hidden: Sequence[int] = (),
    ) -> Frame:
        """The room from a camera, or from a named one, with some objects changed or left out."""
        if isinstance(camera, str):
            if camera not in self._cameras:
                self._cameras[camera] = camera_named(camera, self.scene, self.settings)
            camera = self._cameras[camera]
        edit = edit_of(changes, hidden)
        if (name := frame_id(self.seed, camera, edit)) not in self.frames:
            draw = partial(self._stages.draw, camera, edit)
            self.frames[name] = Frame(name, camera, edit, edit.applied_to(self.scene), draw)
        return self.frames[name]

    def stage(self, edit: Edit = Edit()) -> Stage:  # noqa: B008 (It is frozen.)
        """For trying cameras that may not become frames."""
        return self._stages.of(edit)

    @cached_property
    def views(self) -> dict[str, Picture]:
        """The pictures that the table `scenes` holds. Stored ones come without their colour."""
        if self._stored is None and self.settings.renderer != "none":
            return {view: self.frame(view).picture for view in STORED_VIEWS}
        stored = {view: self.view_cells(view) for view in STORED_VIEWS}
        return {view: decode(cells, colour=False) for view, cells in stored.items() if cells}

    def view_cells(self, view: str) -> Row:
        """One of those pictures, encoded; empty where there is none."""
        if self.settings.renderer == "none" or view not in STORED_VIEWS:
            return {}
        if (row := self._stored) is None:
            return self.frame(view).cells
        cells = {part: row[view_column(view, part)] for part in PICTURE_PARTS}
        return cells if cells["mask"] else {}

    def to_row(self) -> Row:
        """Its row of `scenes`."""
        return self.scene.to_row() | {
            view_column(view, part): cells.get(part)
            for view, cells in zip(STORED_VIEWS, map(self.view_cells, STORED_VIEWS), strict=True)
            for part in PICTURE_PARTS
        }


class _Stages:
    """Frames hold this and not their sample, so that its pictures are freed as soon as it is."""

    def __init__(self, scene: Scene, seed: Seed, settings: RenderSettings) -> None:
        self._scene, self._seed, self._settings = scene, seed, settings
        self._made: dict[Edit, Stage] = {}

    def of(self, edit: Edit) -> Stage:
        if edit not in self._made:
            self._made[edit] = (
                renderers.stage(self._scene, self._settings.decor_rng(self._seed), self._settings)
                if edit == Edit()
                else self.of(Edit()).restage(edit.applied_to(self._scene))
            )
        return self._made[edit]

    def draw(self, camera: Camera, edit: Edit) -> Picture:
        return self.of(edit).draw(camera, depth=self._settings.depth)
