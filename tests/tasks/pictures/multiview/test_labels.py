"""Every answer, worked out a second way: places are complex numbers, and rays are drawn."""

import cmath
import math
from dataclasses import replace

import numpy as np
import pytest
import shapely

from roomspace.render.cameras.camera import Camera
from roomspace.scenes.footprints import footprint
from roomspace.tasks.answers.regions import read_region
from roomspace.tasks.frames import edit_of
from roomspace.tasks.pictures.multiview.kinds import KINDS
from roomspace.tasks.pictures.multiview.options import KIND_NAMES


def at(thing):
    return (
        complex(thing.eye[0], thing.eye[2]) if isinstance(thing, Camera) else thing.x + thing.z * 1j
    )


def from_first(asked, place):
    camera = asked.frames[0].camera
    return (place - at(camera)) * cmath.exp(1j * math.radians(camera.yaw))


def words_for(place):
    return f"{'front' if place.imag > 0 else 'back'}-{'right' if place.real > 0 else 'left'}"


def yes_if(truth):
    return "Yes" if truth else "No"


def number_of(asked, name):
    (mark,) = (m for m in asked.row["marks"] if m["object"] == name and m["picture"] == 0)
    return f"number {mark['label']}"


def mover(asked):
    (thing,) = set(asked.frames[-1].scene.objects) - set(asked.frames[0].scene.objects)
    return thing


def turn(asked):
    degrees = (asked.frames[-1].camera.yaw - asked.frames[0].camera.yaw) % 360
    side, degrees = ("right", degrees) if degrees < 180 else ("left", 360 - degrees)
    return f"{5 * round(degrees / 5)} degrees {side}"


def hidden(asked, screen, thing):
    (spot,) = ((mark["x"], mark["z"]) for mark in asked.row["marks"] if not mark["object"])
    return yes_if(shapely.LineString([spot, (thing.x, thing.z)]).intersects(footprint(screen)))


CHOICES = {
    "imagine": lambda _, a, b, c: words_for(1j * (at(c) - at(a)) / (at(b) - at(a))),
    "closest": lambda _, a, *pair: min(pair, key=lambda t: abs(at(t) - at(a))).name,
    "taller": lambda _, *pair: max(pair, key=lambda t: t.size_y).name,
    "higher": lambda _, a, b: "object " + "AB"[b.y + b.size_y / 2 > a.y + a.size_y / 2],
    "fit": lambda _, a, b, c: yes_if(footprint(a).distance(footprint(b)) > max(c.size_x, c.size_z)),
    "hidden": hidden,
    "turn": turn,
    "standpoint": lambda asked: words_for(from_first(asked, at(asked.frames[-1].camera))),
    "match": lambda asked, _: number_of(asked, asked.row["marks"][-1]["object"]),
    "moved": lambda asked, _: number_of(asked, mover(asked).name),
}
NUMBERS = {
    "locate": lambda asked, thing: [from_first(asked, at(thing))],
    "map": lambda asked, *things: [from_first(asked, at(thing)) for thing in things],
    "locate_camera": lambda asked: [from_first(asked, at(asked.frames[-1].camera))],
    "moved_to": lambda asked, _: [from_first(asked, at(mover(asked)))],
    "distance": lambda _, a, b: [abs(at(a) - at(b))],
    "count": lambda asked, a, *_: [
        sum(t.category == a.category for t in asked.frames[0].scene.objects)
    ],
}


def of_kind(rows, kind):
    return [one for one in rows if one.row["kind"] == kind and not one.row["witness"]]


def test_every_kind_has_a_level_and_is_worked_out_here():
    assert KINDS.keys() == set(KIND_NAMES) == {*CHOICES, *NUMBERS, "point", "point_floor"}


@pytest.mark.parametrize("kind", CHOICES)
def test_choices(rows, kind):
    for asked in of_kind(rows, kind):
        assert asked.row["answer"] == [CHOICES[kind](asked, *asked.things)]


@pytest.mark.parametrize("kind", NUMBERS)
def test_numbers(rows, kind):
    for asked in of_kind(rows, kind):
        given = [float(n) for text in asked.row["answer"] for n in text.split(":")[-1].split(",")]
        due = NUMBERS[kind](asked, *asked.things)
        assert given == pytest.approx(np.array(due).view(np.array(due).real.dtype), abs=0.0051)


def pixels_of(row):
    width, height, edges = read_region(row["region"])
    return (np.searchsorted(edges, np.arange(width * height), "right") % 2 == 1).reshape(height, -1)


def test_all_of_an_object_may_be_pointed_at_and_no_other(rows):
    for asked in of_kind(rows, "point"):
        (thing,), mask, inside = asked.things, asked.frames[0].mask, pixels_of(asked.row)
        carried = {t.id for t in asked.frames[0].scene.objects if t.parent == thing.id}
        assert inside[mask == thing.id].all()
        assert set(mask[inside].tolist()) <= {0, thing.id, *carried}


def test_the_depth_map_puts_a_region_of_floor_round_its_spot(rows):
    for asked in of_kind(rows, "point_floor"):
        frame, spot = asked.frames[0], sum(map(at, asked.things)) / 2
        camera, (ys, xs) = frame.camera, pixels_of(asked.row).nonzero()
        depth = asked.sample.stage(frame.edit).draw(camera, depth=True).depth[ys, xs] / 1000
        right, down = (np.array([xs - 255.5, ys - 191.5]) / 256 * camera.spread) * depth
        x, y, z = (np.column_stack([right, down, depth]) @ camera.axes + camera.eye).T
        assert np.abs(y).max() < 0.03
        assert 0.27 < np.abs(x + z * 1j - spot).max() < 0.33


def test_a_witness_gives_the_same_pictures_and_another_answer(rows):
    for asked in (one for one in rows if one.row["witness"]):
        (changed,) = asked.row["witness"]
        second = replace(asked.thing(changed["name"]), **changed)
        things = [second if thing.id == second.id else thing for thing in asked.things]
        answer = CHOICES[asked.row["kind"]]
        assert asked.row["answer"] == ["cannot tell"]
        assert answer(asked, *things) != answer(asked, *asked.things)
        for frame in asked.frames:
            changes = [*(t for t in frame.edit.changes if t.id != second.id), second]
            drawn = asked.sample.stage(edit_of(changes, ())).draw(frame.camera)
            assert np.array_equal(drawn.colour, frame.colour)


def test_the_evidence_shows_most_of_each_object(rows):
    """Against the object's whole outline, drawn alone through a lens three times as wide."""
    shares = []
    for asked in (one for one in rows if not one.row["witness"] and one.row["kind"] != "moved_to"):
        for thing in asked.things:
            own = []
            for frame in (asked.frames[index] for index in asked.row["evidence"]):
                lens = math.degrees(2 * math.atan(3 * frame.camera.spread))
                wide = replace(frame.camera, field_of_view=lens)
                whole = asked.sample.stage(frame.edit).draw_mask(wide, only=[thing.id])
                pixels = np.count_nonzero(frame.mask == thing.id)
                own += [pixels / (9 * np.count_nonzero(whole))] if pixels >= 393 else []
            shares.append(max(own))
    assert min(shares) > 0.35
    assert np.quantile(shares, 0.05) > 0.6
