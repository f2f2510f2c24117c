from roomspace.core.seeding import generator
from roomspace.tasks.suites.puzzles.board import Puzzle
from roomspace.tasks.suites.puzzles.rules import route_fault
from roomspace.tasks.suites.puzzles.search import random_route, shortest_route, solutions


def test_a_blank_board_has_the_known_number_of_paths():
    grid = [["N" if x & y & 1 else "+" for x in range(7)] for y in range(7)]
    grid[0][0], grid[6][6] = "S", "E"
    assert len(list(solutions(Puzzle(grid, {})))) == 184  # OEIS A007764


def test_the_shortest_route_goes_round_gaps(board):
    assert len(shortest_route(board())) == 5
    assert len(shortest_route(board(lines={(2, 1): "G"}))) == 9
    assert shortest_route(board(lines=dict.fromkeys([(1, 0), (3, 0), (2, 1)], "G"))) is None


def test_random_routes_reach_every_path_and_nothing_else(board):
    puzzle, rng = board(lines={(1, 2): "G"}), generator(0)
    routes = {tuple(random_route(puzzle, rng)) for _ in range(200)}
    assert routes == set(map(tuple, solutions(puzzle)))
    assert not any(route_fault(puzzle, route) for route in routes)
