"""The site in headless Chromium, opened from disk."""

import io
import json

import numpy as np
import pytest
from PIL import Image

from roomspace.api import build
from roomspace.output.dataset import Dataset
from roomspace.tasks.answers.regions import innermost_point

expect = pytest.importorskip("playwright.sync_api").expect

AWKWARD = "</script><script>document.title='ran'</script><img src=x> =1+1 {{x}} (a|b) &amp;"
UNVEILED = """canvas => {
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const {data} = copy.getImageData(0, 0, canvas.width, canvas.height);
    return [...Array(data.length / 4).keys()].filter(i => data[4 * i + 3] === 0);
}"""

LINE_OF_SIGHT = """line => [line.y1.baseVal.value, 0].map(y => {
    const point = new DOMPoint(0, y).matrixTransform(line.getScreenCTM());
    return [point.x, point.y];
})"""
COVERED = """() => [...document.querySelectorAll(".list button")].map(item => {
    item.click();
    const labels = document.querySelectorAll(".network :is(.label, .edge rect, circle)");
    const boxes = [...labels].map(label => label.getBoundingClientRect());
    const meet = (a, b) =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return boxes.length ? boxes.filter(a => boxes.some(b => a !== b && meet(a, b))).length : -1;
})"""


def middle_of(page, selector):
    box = page.locator(selector).bounding_box()
    return [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]


def rows_of(dataset, table, **wanted):
    return [row for row in Dataset.open(dataset).rows(table) if wanted.items() <= row.items()]


def unveiled(page, view="top_down"):
    return page.locator(f"[data-view={view}] canvas").evaluate(UNVEILED)


def mask_of(room):
    return np.asarray(Image.open(io.BytesIO(room["top_down_mask"]["bytes"])))


def test_the_gallery_loads_no_room_and_filters_them(visit, small_dataset):
    page = visit(small_dataset)
    expect(page.locator(".room img")).to_have_count(12)
    assert page.evaluate("[...chunks.keys()]") == ["index"]
    assert page.locator(".room img").first.evaluate("i => i.decode().then(() => i.naturalWidth)")
    rooms = {room["scene_id"] for room in rows_of(small_dataset, "scenes", room_type="kitchen")}
    page.select_option("[name=room_type]", "kitchen")
    expect(page.locator(".room")).to_have_count(len(rooms))
    row = next(r for r in rows_of(small_dataset, "text", kind="o2") if r["scene_id"] in rooms)
    page.select_option("[name=kind]", "o2")
    page.select_option("[name=hops]", str(row["hops"]))
    passing = rows_of(small_dataset, "text", kind="o2", hops=row["hops"])
    count = sum(other["scene_id"] in rooms for other in passing)
    expect(page.locator(".heading p")).to_have_text(f"{count} questions")
    page.select_option("[name=table]", "visual")
    expect(page.locator(".empty")).to_be_visible()


def test_a_story_comes_with_its_answer_network_and_proofs(visit, small_dataset):
    rows = rows_of(small_dataset, "text", kind="o2", question_type="fr")
    row = next(row for row in reversed(rows) if row["refutation"])
    page = visit(small_dataset, room=f"test/{row['scene_id']}", question=row["id"])
    assert page.locator(".story").first.text_content() == row["story"]
    assert page.locator("h2").text_content() == row["question"]
    assert page.locator(".choice.right").all_text_contents() == [f"✓{a}" for a in row["answer"]]
    labels = page.locator(".edge text").all_text_contents()
    assert sorted(labels) == sorted(["?", *(fact["relation"] for fact in row["facts"])])

    witness = row["witness"][-1]
    page.locator(".choice").nth(row["choice_codes"].index(witness["relation"])).click()
    grid = page.locator(".grid .floor").bounding_box()
    for tile in witness["tiles"]:
        dot = page.locator(f'.grid [data-name="{tile["name"]}"] circle').bounding_box()
        east = (dot["x"] + dot["width"] / 2 - grid["x"]) / grid["width"]
        north = 1 - (dot["y"] + dot["height"] / 2 - grid["y"]) / grid["height"]
        assert (int(east * 12), int(north * 12)) == (tile["column"], tile["row"])

    for axis, middle in ("column", "x"), ("row", "y"):
        tick = page.locator(f".tick.{axis}").get_by_text(str(tile[axis]), exact=True).bounding_box()
        assert abs(tick[middle] - dot[middle]) < grid["width"] / 24

    refutation = row["refutation"][0]
    page.locator(".choice").nth(row["choice_codes"].index(refutation["relation"])).click()
    facts = page.locator(".refutation li > span").all_text_contents()
    assert len(facts) == len(refutation["facts"])
    assert all(fact.removesuffix(".") in row["explanation"] for fact in facts)
    expect(page.locator(".edge.clash")).to_have_count(len(facts))


def test_pointing_at_a_name_lights_its_pixels_and_the_other_way(visit, small_dataset):
    row = rows_of(small_dataset, "visual", view="top_down", kind="compass")[0]
    (room,) = rows_of(small_dataset, "scenes", scene_id=row["scene_id"])
    thing = next(thing for thing in room["objects"] if thing["name"] == row["objects"][0])
    page = visit(small_dataset, room=f"test/{row['scene_id']}", question=row["id"])
    page.locator(".question .objects .name").first.hover()
    assert unveiled(page) == np.flatnonzero(mask_of(room) == thing["id"]).tolist()
    page.locator("h1").hover()
    expect(page.locator(".lit")).to_have_count(0)
    canvas = page.locator("[data-view=top_down] canvas")
    pixels = np.argwhere(mask_of(room) == thing["id"])
    y, x = pixels[len(pixels) // 2] * canvas.bounding_box()["width"] / 512
    for step in range(-4, 5):  # The middle pixel may lie on an edge.
        canvas.hover(position={"x": x + step, "y": y})
        if page.locator("aside .name.lit").all_text_contents() == [thing["name"]]:
            return
    pytest.fail("the name was not lit")


def test_the_keyboard_alone_will_do(visit, small_dataset):
    page = visit(small_dataset)
    page.locator(".room").nth(3).focus()
    for key, words in ("Enter", "test 3 ·"), ("ArrowRight", "test 4 ·"):
        page.keyboard.press(key)
        expect(page.locator(".heading p")).to_contain_text(words)
    rows = rows_of(small_dataset, "text", scene_id=4)
    for key, place in ("j", 1), ("ArrowDown", 2), ("k", 1):
        page.keyboard.press(key)
        expect(page.locator("h2")).to_have_text(rows[place]["question"])
    page.keyboard.press("Tab")
    expect(page.locator(".story .name").first).to_have_class("name lit")
    page.keyboard.press("Escape")
    expect(page.locator(".room").nth(4)).to_be_focused()
    page.keyboard.press("/")
    expect(page.locator("select").first).to_be_focused()
    page.set_viewport_size({"width": 500, "height": 400})
    page.keyboard.press("Escape")
    expect(page.locator("main")).to_be_focused()
    assert page.evaluate("scrollY") == 0


def test_awkward_names_stay_text_and_wide_masks_work(visit, dataset_copy, forge):
    row = rows_of(dataset_copy, "text", scene_id=0)[0]

    def rename(rows):
        rows[0] = json.loads(json.dumps(rows[0]).replace(row["subject"], AWKWARD)) | {
            "kind": AWKWARD
        }

    def widen(rooms):
        thing = next(thing for thing in rooms[0]["objects"] if thing["name"] == row["subject"])
        thing.update(name=AWKWARD, id=700)
        file = io.BytesIO()
        Image.fromarray(np.array([[700, 188], [2, 700]], np.uint16)).save(file, "PNG")
        rooms[0].update(source=AWKWARD, top_down_mask={"bytes": file.getvalue(), "path": None})

    forge(dataset_copy, "text", rename)
    forge(dataset_copy, "scenes", widen)
    page = visit(dataset_copy.rename(dataset_copy.with_name("<script>{{x}}")), room="test/0")
    assert page.title() == "<script>{{x}} · roomspace"
    for place in ("h2 .name", ".question .badges b", ".network .label"):
        assert AWKWARD in page.locator(place).all_text_contents()
    page.locator("h2 .name").first.focus()
    assert unveiled(page) == [0, 3]
    expect(page.locator("main script, img[src=x]")).to_have_count(0)


def test_consistency_rows_and_aliases_without_pictures(visit, tmp_path):
    out = tmp_path / "rooms"
    build(out, size=2, kinds="o2", renderer="none", consistency=True, names="anonymous")
    for row in rows_of(out, "consistency", view="top_down"):
        page = visit(out, room=f"test/{row['scene_id']}", table="consistency", question=row["id"])
        expect(page.locator(".grid" if row["answer"] == ["Yes"] else ".refutation")).to_be_visible()
        aliases = {pair["alias"]: pair["name"] for pair in row["aliases"]}
        name = page.locator(".story .name").first
        assert name.get_attribute("data-name") == aliases[name.text_content()]


def test_a_suite_is_paged_across_chunks_with_its_pictures(visit, roomspace, tmp_path):
    roomspace("suite", "blocks", "--size", 70, "--out", tmp_path / "blocks")
    rows = rows_of(tmp_path / "blocks", "blocks")
    page = visit(tmp_path / "blocks")
    assert page.locator(".gist").all_text_contents() == [row["question"] for row in rows[:50]]
    assert page.locator("aside img").evaluate("i => i.decode().then(() => i.naturalWidth)")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".gist")).to_have_text([row["question"] for row in rows[50:]])
    page.select_option("[name=kind]", "yes-no")
    expect(page.locator(".gist")).to_have_text(
        [r["question"] for r in rows if r["kind"] == "yes-no"]
    )


def test_an_import_with_free_answers(visit, roomspace, tmp_path):
    (tmp_path / "q.jsonl").write_text(json.dumps({"question": AWKWARD, "answer": "<b>3</b>"}))
    roomspace("import", "questions", tmp_path / "q.jsonl", "--out", tmp_path / "own")
    page = visit(tmp_path / "own")
    expect(page.locator(".question")).to_contain_text(AWKWARD)
    expect(page.locator(".choice.right")).to_have_text("✓<b>3</b>")


def test_an_id_is_found_from_the_field_and_from_the_address(visit, small_dataset):
    rows = rows_of(small_dataset, "text", kind="o2+d2")
    page = visit(small_dataset)
    page.keyboard.press("i")
    page.keyboard.insert_text(f' "{rows[-1]["id"]}" ')
    page.keyboard.press("Enter")
    expect(page.locator(".id")).to_have_text(rows[-1]["id"])
    expect(page.locator(".heading p")).to_contain_text(f"test {rows[-1]['scene_id']} ·")
    for row, written in zip(rows, ["+", "%2B"], strict=False):
        page.evaluate("h => location.hash = h", f"question={row['id'].replace('+', written)}")
        expect(page.locator(".id")).to_have_text(row["id"])


def test_a_mistyped_or_filtered_id_never_opens_another_row(visit, small_dataset):
    row = rows_of(small_dataset, "text", kind="o2+d2")[0]
    page = visit(small_dataset, room="test/0", question=f"{row['id']}x")
    expect(page.locator(".notice")).to_contain_text(f"No question has the id “{row['id']}x”")
    expect(page.locator(".question")).to_have_count(0)
    page = visit(small_dataset, room="test/99")
    expect(page.locator(".notice")).to_contain_text("no room")
    page = visit(small_dataset, kind="o2", question=row["id"])
    expect(page.locator(".notice")).to_contain_text("does not pass the filters")
    expect(page.locator(".id")).to_have_text(row["id"])
    page.get_by_text("Clear them").click()
    expect(page.locator(".notice")).to_have_count(0)
    expect(page.locator(".id")).to_have_text(row["id"])


def test_a_filter_closes_only_a_question_that_fails_it(visit, small_dataset):
    row = rows_of(small_dataset, "text", kind="o2", question_type="yn")[-1]
    (room,) = rows_of(small_dataset, "scenes", scene_id=row["scene_id"])
    page = visit(small_dataset, question=row["id"])
    for name, value in ("room_type", room["room_type"]), ("kind", "o2"):
        page.select_option(f"[name={name}]", value)
    expect(page.locator(".gist")).to_have_count(4)
    expect(page.locator(".id")).to_have_text(row["id"])
    page.select_option("[name=question_type]", "fr")
    expect(page.locator(".id")).to_contain_text("/fr")
    expect(page.locator(".notice")).to_have_count(0)


def test_a_failed_request_is_tried_again(visit, site_of, dataset_copy):
    page = visit(dataset_copy)
    (chunk,) = site_of(dataset_copy).parent.rglob("test-0.js")
    away = chunk.rename(chunk.with_name("away"))
    page.locator(".room").first.click()
    expect(page.locator(".notice")).to_contain_text("test-0.js could not be loaded")
    away.rename(chunk)
    page.get_by_text("Try again").click()
    expect(page.locator(".heading p")).to_contain_text("test 0 ·")
    assert "ERR_FILE_NOT_FOUND" in visit.faults.pop()


@pytest.mark.parametrize("kind", ["one_cross", "tpcc"])
def test_a_witness_has_its_observer_and_line_of_sight(visit, small_dataset, kind):
    row = rows_of(small_dataset, "text", kind=kind, question_type="fr")[0]
    page = visit(small_dataset, question=row["id"])
    grid, you = page.locator(".grid .floor").bounding_box(), middle_of(page, ".observer rect")
    assert you == pytest.approx([grid["x"] + grid["width"] / 2, grid["y"] + grid["height"]], abs=1)
    for name in row["object"], row["subject"]:
        sight = page.locator(".sight:visible")
        expect(sight).to_have_attribute("data-name", name)
        expect(sight.locator("ellipse")).to_have_count(int(kind == "tpcc"))
        start, through = sight.locator(".along").evaluate(LINE_OF_SIGHT)
        assert start == pytest.approx(middle_of(page, ".observer rect"), abs=1)
        token = f'.grid .token[data-name="{name}"] circle'
        assert through == pytest.approx(middle_of(page, token), abs=9)  # Sharers of a tile fan out.
        page.locator(f'h2 [data-name="{row["subject"]}"]').focus()


@pytest.mark.parametrize("suite", ["blocks", "stepgame"])
def test_no_label_of_a_network_covers_another(visit, roomspace, tmp_path, suite):
    roomspace("suite", suite, "--size", 12, "--out", tmp_path / suite)
    assert visit(tmp_path / suite).evaluate(COVERED) == [0] * 12


def test_an_id_leads_to_its_page_of_a_suite(visit, roomspace, tmp_path):
    roomspace("suite", "stepgame", "--size", 130, "--out", tmp_path / "steps")
    row = rows_of(tmp_path / "steps", "stepgame", kind="noisy")[-1]
    page = visit(tmp_path / "steps", question=row["id"])
    expect(page.locator("#page-number")).to_have_value("3")
    page.select_option("[name=kind]", "noisy")
    expect(page.locator("#page-number")).to_have_value("2")
    expect(page.locator(".id")).to_have_text(row["id"])


def test_puzzles_are_drawn_told_apart_and_never_wrap(visit, roomspace, tmp_path):
    roomspace("suite", "puzzles", "--size", 5, "--out", tmp_path / "puzzles")
    rows = rows_of(tmp_path / "puzzles", "puzzles")
    page = visit(tmp_path / "puzzles", width=390, question=rows[-1]["id"])
    assert len(set(page.locator(".gist").all_text_contents())) == 5
    assert len(set(page.locator(".list img").evaluate_all("all => all.map(i => i.src)"))) == 5
    assert page.locator("aside img").evaluate("i => i.decode().then(() => i.naturalWidth)") == 448
    assert page.locator("pre").text_content() == rows[-1]["prompt"]
    lines = page.locator(".board").evaluate(
        "b => b.clientHeight / parseFloat(getComputedStyle(b).lineHeight)"
    )
    assert round(lines) == len(rows[-1]["puzzle_array"]) + 1
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_tap_lights_the_object_that_it_names_and_moves_nothing(visit, small_dataset):
    row = rows_of(small_dataset, "visual", view="top_down", kind="compass")[0]
    (room,) = rows_of(small_dataset, "scenes", scene_id=row["scene_id"])
    ids, mask = {thing["name"]: thing["id"] for thing in room["objects"]}, mask_of(room)
    page = visit(small_dataset, width=390, question=row["id"])
    canvas = page.locator("[data-view=top_down] canvas")
    before = canvas.bounding_box()["width"]
    for name in *row["objects"], max(ids, key=len):
        page.locator(f'.objects [data-name="{name}"]').first.tap()
        assert unveiled(page) == np.flatnonzero(mask == ids[name]).tolist()
        assert canvas.bounding_box()["width"] == before
    largest = max(ids, key=lambda name: (mask == ids[name]).sum())
    x, y = innermost_point(mask == ids[largest])
    canvas.tap(position={"x": x * before, "y": y * before})
    expect(page.locator(".name.lit").last).to_have_text(largest)


@pytest.mark.parametrize("width", [1280, 1024, 390])
def test_a_question_and_its_picture_are_on_screen_together(visit, on_screen, small_dataset, width):
    page = visit(small_dataset, width=width, room="test/1")
    for item in page.locator(".list button").last, page.locator(".list button").nth(20):
        item.tap() if width < 500 else item.click()
        for part in "h2", "[data-view=top_down] canvas", "[data-view=north_facing] canvas":
            assert on_screen(page.locator(part)), part
    assert page.evaluate("document.documentElement.scrollWidth") == width


def test_poses_and_boxes_are_drawn(visit, tmp_path):
    dataset = tmp_path / "rooms"
    build(dataset, size=1, kinds="intrinsic+o2,matrix", renderer="none", workers=1)
    (turned, *_), (boxed,) = (
        rows_of(dataset, "text", kind=kind, question_type="fr")
        for kind in ("intrinsic+o2", "matrix")
    )
    page = visit(dataset, room="test/0", question=turned["id"])
    for pose in turned["witness"][0]["poses"]:
        mark = page.locator(f'.grid [data-name="{pose["name"]}"] .heading')
        assert mark.get_attribute("transform").endswith(f"rotate({90 * pose['heading']})")
    page = visit(dataset, room="test/0", question=boxed["id"])
    boxes = boxed["witness"][0]["boxes"]
    drawn = [rect.bounding_box() for rect in page.locator(".boxes rect").all()[: len(boxes)]]
    for face, places in (("west", [r["x"] for r in drawn]), ("north", [-r["y"] for r in drawn])):
        assert np.corrcoef([box[face] for box in boxes], places)[0, 1] > 0.999
