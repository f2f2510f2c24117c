"""Questions about frames, from a plug-in, since the viewer knows no task."""

import io
import math

import numpy as np
import pytest
from PIL import Image

from roomspace.api import build
from roomspace.output.dataset import Dataset

expect = pytest.importorskip("playwright.sync_api").expect

PLUGIN = """
import math
import pyarrow as pa
from roomspace.output.schemas.columns import column
from roomspace.output.schemas.scenes import OBJECT
from roomspace.tasks import Camera, Question, RoomTask
from roomspace.tasks.answers.regions import innermost_point, stored_region

def seen(camera, thing):
    turn, east, north = math.radians(camera.yaw), thing.x - camera.eye[0], thing.z - camera.eye[2]
    right = east * math.cos(turn) - north * math.sin(turn)
    return [f"{right:.2f}", f"{east * math.sin(turn) + north * math.cos(turn):.2f}"]

def ask(sample, rng):
    room = sample.scene
    x, z = (sum(axis) / len(axis) for axis in zip(*room.rooms[0].floor))
    cameras = [Camera((x + n / 9, 1.5, z), 20 + 45 * n, 25, 96, 72, 90) for n in range(8)]
    walk = [sample.frame(camera) for camera in cameras]
    a, b = room.furniture[:2]
    moved = {f.name: getattr(a, f.name) for f in OBJECT} | {"x": a.x + 0.5}
    def question(kind, answer, frames=walk[:3], **more):
        more["columns"] = {"witness": [], **more.get("columns", {})}
        more |= {"kind": kind, "level": room.scene_id + 1}
        return Question(text=f"{kind}?", answer=answer, frames=frames, **more)
    yield question("walk", seen(cameras[-1], a), walk, question_type="position", objects=[a.name],
                   evidence=[2, 7])
    yield question("map", [f"{t.name}: {', '.join(seen(cameras[0], t))}" for t in (a, b)],
                   question_type="map", objects=[a.name, b.name], evidence=[1])
    good = [str(share) for share in innermost_point(walk[0].mask == 0)]
    yield question("point", good, question_type="point",
                   columns={"region": stored_region(walk[0].mask == 0)})
    yield question("seen", ["yes"], choices=["yes", "cannot tell"], group="g")
    yield question("unseen", ["cannot tell"], choices=["yes", "cannot tell"], group="g",
                   columns={"witness": [moved], "reasoning": "It may be <b>anywhere</b>."})

TASKS = [RoomTask(name="any", ask=ask, takes_houses=True, columns=(
    column("region", pa.string(), "", optional=True),
    column("reasoning", pa.string(), "", optional=True),
    column("witness", pa.list_(OBJECT), "", optional=["parent"]),
))]
"""
PLACE = """shape => {
    const {x, y, width, height} = shape.getBoundingClientRect();
    const toPlan = shape.ownerSVGElement.getScreenCTM().inverse();
    const point = new DOMPoint(x + width / 2, y + height / 2).matrixTransform(toPlan);
    return [point.x, -point.y];
}"""
PAINTED = """canvas => {
    const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return [...Array(data.length / 4).keys()].map(i => data[4 * i + 3] > 0);
}"""


@pytest.fixture(scope="module")
def houses(tmp_path_factory):
    folder = tmp_path_factory.mktemp("frames")
    (folder / "any.py").write_text(PLUGIN)
    options = {"size": 2, "rooms": 2, "image_size": 64, "workers": 1}
    build(folder / "houses", tasks="any", plugin=[folder / "any.py"], **options)
    return folder / "houses"


@pytest.fixture
def opened(visit, houses):
    """The page of the second house's row of a kind, the row, its frames and the objects."""

    def go(kind, width=1280):
        dataset = Dataset.open(houses)
        *_, row = (row for row in dataset.rows("any") if row["kind"] == kind)
        *_, house = dataset.rows("scenes", ["objects"])
        frames = {frame["frame_id"]: frame for frame in dataset.rows("frames")}
        things = {thing["name"]: thing for thing in house["objects"]}
        page = visit(houses, width, question=row["id"])
        return page, row, [frames[name] for name in row["frame_ids"]], things

    return go


def places_of(page, selector):
    return np.array([shape.evaluate(PLACE) for shape in page.locator(selector).all()])


def near(things):
    return pytest.approx(np.array([(thing["x"], thing["z"]) for thing in things]), abs=0.03)


def mask_of(frame):
    return np.asarray(Image.open(io.BytesIO(frame["mask"]["bytes"]))).ravel()


def test_pictures_stand_in_order_beside_a_plan_with_the_cameras_and_a_map(opened, site_of, houses):
    page, row, frames, things = opened("map")
    sources = page.locator(".strip img").evaluate_all("all => all.map(i => i.getAttribute('src'))")
    shown = [(site_of(houses).parent / source).read_bytes() for source in sources]
    assert shown == [cell["bytes"] for cell in row["images"]]
    expect(page.locator(".strip .evidence")).to_have_text(["2"])
    expect(page.locator("[data-view=frame] figcaption")).to_have_text("Picture 2 of 3 · evidence")
    assert places_of(page, ".camera circle")[::-1] == near(frames)
    assert places_of(page, ".measure circle") == near(things[name] for name in row["objects"])
    expect(page.locator(".walls")).to_have_count(2)
    expect(page.locator(".track, .player")).to_have_count(0)


def test_a_name_lights_up_in_the_frame_that_is_shown(opened):
    page, _, frames, things = opened("map")
    number, frame = max(enumerate(frames), key=lambda pair: np.count_nonzero(mask_of(pair[1])))
    thing = max(things.values(), key=lambda thing: (mask_of(frame) == thing["id"]).sum())
    page.locator(".strip button").nth(number).click()
    page.locator(f'.thing[data-name="{thing["name"]}"]').dispatch_event("click")
    expect(page.locator(".note")).to_have_text(thing["name"])
    veiled = page.locator("[data-view=frame] canvas").evaluate(PAINTED)
    assert veiled == (mask_of(frame) != thing["id"]).tolist()


@pytest.mark.parametrize("width", [1280, 1024, 390])
def test_a_walk_plays_beside_its_track(opened, on_screen, width):
    page, row, frames, things = opened("walk", width)
    assert all(on_screen(page.locator(p)) for p in ("h2", ".plan", "[data-view=frame] canvas"))
    assert page.evaluate("document.documentElement.scrollWidth") == width
    track = [pair.split(",") for pair in page.locator(".track").get_attribute("points").split()]
    assert np.array(track, float) * [1, -1] == near(frames)
    assert places_of(page, ".measure circle") == near([things[row["objects"][0]]])
    page.clock.install()
    page.locator("#play").tap() if width < 500 else page.locator("#play").click()
    page.clock.run_for(10_000)
    expect(page.locator("[data-view=frame] figcaption")).to_contain_text("Picture 8 of 8")
    expect(page.locator("#play")).to_have_text("Play")
    ahead = places_of(page, ".cone")[0] - (frames[-1]["x"], frames[-1]["z"])
    assert math.degrees(math.atan2(*ahead)) % 360 == pytest.approx(frames[-1]["yaw"], abs=20)


def test_a_region_is_tinted_in_the_first_picture_only(opened):
    page, _, frames, _ = opened("point")
    tinted = np.array(page.locator(".region").evaluate(PAINTED))
    assert (tinted != (mask_of(frames[0]) == 0)).sum() <= 16  # The ring round the stored point.
    page.locator(".strip button").nth(1).click()
    expect(page.locator(".region")).to_be_hidden()


def test_a_twin_is_linked_and_shows_its_second_room_and_reasoning(opened):
    page, _, _, things = opened("seen")
    expect(page.locator(".other-room, .thing.other")).to_have_count(0)
    page.locator(".twins a").get_by_text("cannot tell").click()
    expect(page.locator(".other-room")).to_contain_text("stands 0.50 m from where it does here")
    thing = things[page.locator(".other-room .name").text_content()]
    assert places_of(page, ".thing.other") == near([thing | {"x": thing["x"] + 0.5}])
    page.get_by_text("Reasoning").click()
    expect(page.get_by_text("It may be <b>anywhere</b>.")).to_be_visible()


def test_houses_are_filtered_by_level(visit, houses):
    page = visit(houses)
    expect(page.locator("h1")).to_have_text("2 houses")
    page.select_option("[name=level]", "2")
    expect(page.locator(".room")).to_have_count(1)
    page.locator(".room").click()
    expect(page.locator(".heading p")).to_contain_text("test 1 · 2 rooms")
