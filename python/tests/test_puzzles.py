import pickle
from pathlib import Path

import pytest

import wayfield

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
BOARD = "0 1\n0 3\n1 4\n-P-.\n"


def test_a_hill_is_a_file_or_a_map():
    assert wayfield.solve_hill_climb(EXAMPLES / "hill.txt") == (57, 54)
    answer = wayfield.solve_hill_climb(wayfield.parse("SzabcdefghijklmnopqrstuvwxyE"))
    assert answer.part1 is None and answer.part2 == 25 and isinstance(answer.part2, int)


def test_pacman_lists_what_it_expands():
    board = wayfield.parse(BOARD)
    answer = pickle.loads(pickle.dumps(wayfield.solve_pacman(board, "bfs")))
    assert answer.expanded.tolist() == [[1, 0], [0, 0], [2, 0], [3, 0]]
    assert answer.listing == "4\n0 1\n0 0\n0 2\n0 3\n2\n0 1\n0 2\n0 3\n"
    assert wayfield.solve_pacman(board, "dfs").expanded.tolist() == answer.path.tolist()
    assert wayfield.solve_pacman(board, "dijkstra").listing == "2\n0 1\n0 2\n0 3\n"
    board.grid.set_blocked((2, 0))
    assert answer and not wayfield.solve_pacman(board)


def test_what_is_no_such_puzzle_is_refused():
    with pytest.raises(ValueError, match="no hill of letters"):
        wayfield.solve_hill_climb(wayfield.parse(BOARD))
    with pytest.raises(ValueError, match="no board of walls"):
        wayfield.solve_pacman(EXAMPLES / "hill.txt")
    with pytest.raises(ValueError, match="one of 'bfs', 'dfs'"):
        wayfield.solve_pacman(wayfield.parse(BOARD), "jps")
    with pytest.raises(ValueError, match=r"use wayfield\.parse"):
        wayfield.solve_pacman(BOARD)
    with pytest.raises(TypeError, match="a Map or a path"):
        wayfield.solve_pacman(wayfield.Grid(2, 2))
