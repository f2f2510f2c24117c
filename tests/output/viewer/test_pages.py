"""The site in headless Chromium, opened from disk."""

import io
import json
import shutil
from urllib.parse import urlencode

import numpy as np
import pytest
from PIL import Image

from roomspace.api import build
from roomspace.output.dataset import Dataset
from roomspace.output.viewer import contents, site

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
expect.set_options(timeout=30_000)

QUIET = [
    "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync",
]  # fmt: skip
AWKWARD = "</script><script>document.title='ran'</script><img src=x> =1+1 {{x}} (a|b) &amp;"
UNVEILED = """canvas => {
    const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return [...Array(data.length / 4).keys()].filter(i => data[4 * i + 3] === 0);
}"""


@pytest.fixture(scope="module")
def browser():
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def visit(browser, tmp_path, monkeypatch):
    """Write a dataset's site in small chunks, and open it. It must stay quiet and offline."""
    monkeypatch.setattr(contents, "ROOMS_PER_CHUNK", 4)
    monkeypatch.setattr(contents, "QUESTIONS_PER_CHUNK", 30)
    page, faults = browser.new_page(viewport={"width": 1440, "height": 900}), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda r: r.url.startswith(("file:", "data:")) or faults.append(r.url))

    def go(dataset, **state):
        index = site.write_site(Dataset.open(dataset), tmp_path / "site")
        page.goto("about:blank")
        page.goto(f"{index.as_uri()}#{urlencode(state)}")
        page.wait_for_selector("h1")
        return page

    yield go
    page.close()
    assert faults == []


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
    grid = page.locator(".grid rect").bounding_box()
    for tile in witness["tiles"]:
        dot = page.locator(f'.grid [data-name="{tile["name"]}"] circle').bounding_box()
        east = (dot["x"] + dot["width"] / 2 - grid["x"]) / grid["width"]
        north = 1 - (dot["y"] + dot["height"] / 2 - grid["y"]) / grid["height"]
        assert (int(east * 12), int(north * 12)) == (tile["column"], tile["row"])

    refutation = row["refutation"][0]
    page.locator(".choice").nth(row["choice_codes"].index(refutation["relation"])).click()
    facts = [" ".join(fact.values()) for fact in refutation["facts"]]
    assert page.locator(".refutation li").all_text_contents() == facts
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
        if page.locator("aside .lit").all_text_contents() == [thing["name"]]:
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
    assert page.locator(".question img").evaluate("i => i.decode().then(() => i.naturalWidth)")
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
