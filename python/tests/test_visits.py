import itertools
import json
import pickle

import numpy as np
import pytest

import wayfield


def test_the_order_is_the_best_of_all():
    costs = np.random.default_rng(1).integers(1, 9, (9, 12))
    finder = wayfield.Pathfinder(wayfield.Grid(costs=costs), order="yx")
    places = [(0, 0), (8, 11), (2, 7), (7, 1), (4, 4), (0, 10)]
    table = finder.matrix(places)
    tours = ((0, *order, 0) for order in itertools.permutations(range(1, 6)))
    least = min(table[tour[:-1], tour[1:]].sum() for tour in tours)
    route = finder.route(places[0], visit=places[1:], round_trip=True)
    assert route.cost == pytest.approx(least) and route.exact and route.lower_bound == route.cost
    path = list(map(tuple, route.path.tolist()))
    assert list(route.order) == sorted(range(5), key=lambda i: path.index(places[1 + i]))
    assert finder.routes(places[:1], places[:1], visit=places[1:])[0].cost == route.cost


def test_names_are_kept_and_the_maps_goals_are_not_used(tmp_path):
    (tmp_path / "hall.txt").write_text("..S.....E#.\n##########.\n")
    (shops := tmp_path / "shops.csv").write_text("x,y,name\n5,0,baker\n0,0,smith\n")
    finder = wayfield.Pathfinder(wayfield.load(tmp_path / "hall.txt"))
    route = finder.route(visit=shops)
    again = pickle.loads(pickle.dumps(route))
    assert (again.cost, again.order, again.lower_bound, again.unreached) == (7, (1, 0), 7, ())
    route.save(tmp_path / "route.json")
    answer = json.loads((tmp_path / "route.json").read_text())
    assert [answer["visit"][i]["name"] for i in answer["order"]] == ["smith", "baker"]

    shops.write_text("x,y,name\n5,0,baker\n10,0,hermit\n")
    route = finder.route(visit=shops)
    assert not route and route.explain() == "`visit` 'hermit' at 10,0 is unreachable"
    assert pickle.loads(pickle.dumps(route)).unreached == (1,)


def test_what_cannot_go_with_visits_is_refused():
    finder = wayfield.Pathfinder(wayfield.Grid(walls=np.zeros((4, 4), bool)))
    area = wayfield.Places(np.array([[1, 1], [1, 2]], np.int32), np.zeros(2, np.uint32))
    for words, keywords in {
        "needs places to `visit`": {"round_trip": True},
        "holds no place": {"visit": np.zeros((4, 4), bool)},
        "is one cell": {"visit": area},
        "moves only a goal": {"visit": [(1, 1)], "snap_goal": 1},
    }.items():
        with pytest.raises(ValueError, match=words):
            finder.route((0, 0), **keywords)
    with pytest.raises(ValueError, match="`visit`"):
        finder.corridor((0, 0), (3, 3), visit=[(1, 1)])
    with pytest.raises(TypeError, match="`visit`"):
        wayfield.Search(finder, (0, 0), (3, 3), visit=[(1, 1)])
