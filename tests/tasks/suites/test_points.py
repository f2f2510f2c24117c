from roomspace.tasks.suites.points import points_in


def test_points():
    assert points_in("(1,2) → [ 3, −4, 5 ], (6), (7, 8.5)") == [(1, 2), (3, -4, 5)]
    assert points_in("(x=1, y = 2)") == [(1, 2)]
