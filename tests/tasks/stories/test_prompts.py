from dataclasses import replace

OPTIONS = {"protocol": "paired", "n": 3, "views": "top_down"}


def test_a_prompt_states_the_grid_and_what_counts_as_an_answer(study, ask):
    find, could = (row["prompt"].split("\n\n") for row in ask([study], kinds="d2", **OPTIONS))
    assert find[0] == (
        "Treat the room as a grid of 12 by 12 square tiles, lined up with the compass, and each "
        "object as a point at the centre of one tile. Objects may share a tile, and their sizes "
        "and usual places play no part. Distances are in tiles, along the straight line between "
        "two tiles' centres, and are graded by half the grid's side. A distance is short if at "
        "most 6, and far if more than that."
    )
    assert find[-1] == (
        "Give every answer that holds in at least one arrangement that fits the story, out of: "
        'short, far. End your reply with a line of the form "Answer: a, b".'
    )
    assert could[-1] == (
        "Answer Yes if at least one arrangement fits the story and the question, and otherwise No. "
        'End your reply with the line "Answer: Yes" or "Answer: No".'
    )


def test_zones_are_the_square_areas_where_the_floor_is_not_square(study, ask):
    floor = (0.0, 0.0), (0.0, 6.0), (6.0, 6.0), (6.0, 3.0), (4.0, 3.0), (4.0, 0.0)
    for scene, whole in ((study, "room"), (replace(study, floor=floor), "square area")):
        find, _ = ask([scene], kinds="layout", **OPTIONS)
        assert find["prompt"].startswith(f"Treat the {whole} a")
        assert "ruled out, because the " in find["explanation"]
        assert find["explanation"].endswith(f" of the {whole}.")
        assert "as (column, row) from 0 in the south-west." in find["explanation"]
