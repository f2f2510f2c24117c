from dataclasses import replace

import numpy as np
import pytest

from roomspace.tasks.stories.networks import ConstraintGraph
from roomspace.tasks.stories.relations import SceneRelations
from roomspace.tasks.stories.settings import TextSettings
from roomspace.tasks.stories.vocabulary import vocabulary_for
from roomspace.tasks.stories.wordings import Wording
from roomspace.tasks.stories.writing import StoryContext, StoryWriter

OPENING = (
    "Imagine a square-shaped living room, bordered by four walls. This room contains a collection "
    "of furniture, including "
)
LISTING = f"{OPENING}an armchair, a desk, a painting, and the second bed. "


def story_writer(scene, kind, view="top_down"):
    (spec,) = TextSettings(kinds=kind, n=4, views=view).plan().specs
    graph = ConstraintGraph(spec, range(4), [(0, 2), (2, 3), (3, 1)] if spec.m else [])
    network = graph.filled(SceneRelations(scene), np.array([0, 3, 1, 2]))
    network = replace(network, names=tuple(thing.name for thing in scene.objects))
    words = vocabulary_for(spec.kind, view, Wording())
    return StoryWriter(StoryContext(scene), network, words, {}, None)


def test_a_wall_is_told_only_where_footprint_and_tile_agree(study):
    assert story_writer(study, "tpp").story() == OPENING + (
        "an armchair placed in the south-west, against the wall; a desk placed in the centre, "
        "away from walls; a painting placed in the north, hanging on the wall; and the second bed "
        "placed in the north-east."
    )


def test_from_above(study):
    told = story_writer(study, "o2+d3")
    assert told.story() == LISTING + (
        "The armchair is placed to the south-west of the desk, at a moderate distance. "
        "The desk is placed to the south of the painting, at a moderate distance. "
        "The painting is placed to the north-west of the second bed, at a short distance."
    )
    assert (
        told.question("NE") == "Could the armchair be placed to the north-east of the second bed?"
    )
    assert told.question("O") == "Could the armchair be on the same tile as the second bed?"
    assert told.question(None) == "Where is the armchair positioned in relation to the second bed?"


@pytest.mark.parametrize(
    ("view", "place", "south_west", "south"),
    [
        ("north_facing", "southern wall's door", "in front of and to the left of", "in front of"),
        ("east_facing", "western wall", "in front of and to the right of", "to the right of"),
        ("south_facing", "northern wall", "behind and to the right of", "behind"),
        ("west_facing", "eastern wall", "behind and to the left of", "to the left of"),
    ],
)
def test_from_each_wall(study, view, place, south_west, south):
    told = story_writer(study, "o2", view)
    assert told.story().startswith(
        f"{LISTING}Imagine yourself at the {place}, looking inwards. From this perspective, the "
        f"armchair is {south_west} the desk. The desk is {south} the painting."
    )
    assert told.question("S") == f"Could the armchair be positioned {south} the second bed?"


def test_a_floor_that_is_not_square_has_an_area_and_no_walls(study):
    floor = (0.0, 0.0), (0.0, 6.0), (6.0, 6.0), (6.0, 3.0), (4.0, 3.0), (4.0, 0.0)
    story = story_writer(replace(study, floor=floor), "tpp", "north_facing").story()
    assert "square area around it" in story
    assert "wall" not in story
