import array
import math
import pickle
from types import SimpleNamespace as Message

import numpy as np
import pytest

import wayfield
from wayfield import from_occupancy

RESOLUTION = float(np.float32(0.05))


def pose(x=1.0, y=2.0, yaw=0.0):
    turn = Message(x=0.0, y=0.0, z=math.sin(yaw / 2), w=math.cos(yaw / 2))
    return Message(position=Message(x=x, y=y, z=0.0), orientation=turn)


def grid_message(data, width=3, height=2, **place):
    info = Message(resolution=RESOLUTION, width=width, height=height, origin=pose(**place))
    return Message(info=info, data=data)


def costmap_message(data):
    metadata = Message(resolution=RESOLUTION, size_x=3, size_y=2, origin=pose())
    return Message(metadata=metadata, data=data)


def as_dicts(message):
    if not isinstance(message, Message):
        return message
    return {name: as_dicts(value) for name, value in vars(message).items()}


def percents(floor):
    """With row 0 at the bottom, as a message has it."""
    classes = 0 if floor.grid.classes is None else floor.grid.classes
    return np.where(floor.grid.walls, 100, classes)[::-1].tolist()


VALUES = [0, 50, 98, 99, 100, -1]
COSTS = [0, 128, 252, 253, 254, 255]
PLACED = {"resolution": RESOLUTION, "origin": (1, 2)}


@pytest.mark.parametrize(
    ("source", "keywords"),
    [
        (grid_message(array.array("b", VALUES)), {}),
        (grid_message(tuple(VALUES)), {}),
        (as_dicts(grid_message(VALUES)), {}),
        (costmap_message(array.array("B", COSTS)), {}),
        (costmap_message(bytes(COSTS)), {}),
        (np.reshape(VALUES, (2, 3)), PLACED),
        (np.asfortranarray(np.reshape(VALUES, (2, 3)), np.int8), PLACED | {"origin": pose()}),
        (np.ma.masked_equal(np.uint8([[0, 50, 98], [99, 100, 7]]), 7), PLACED),
        (np.reshape(COSTS, (2, 3)), PLACED | {"costmap": True}),
    ],
)
def test_each_form_gives_the_same_map(source, keywords):
    with pytest.warns(UserWarning, match="Set `lethal` to 100"):
        floor = from_occupancy(source, unknown="open", **keywords)
    assert percents(floor) == [[0, 50, 98], [100, 100, 0]]
    assert floor.frame == wayfield.Frame((1, 2.1), (0.05, 0), (0, -0.05), "m")
    assert wayfield.route(floor, (1.01, 2.01), (1.06, 2.01), coords="map").cost == pytest.approx(
        0.15
    )


def test_an_origin_turns_by_a_yaw_or_a_quaternion():
    turned = from_occupancy(grid_message(VALUES, yaw=math.pi / 2), lethal=99)
    assert turned.frame.centre((2, 1)) == pytest.approx((0.975, 2.125))
    for turn in (math.pi / 2, (0, 0, 1, 1)):
        assert from_occupancy(np.zeros((2, 3), int), 0.05, (1, 2, turn)).frame.centre(
            (2, 1)
        ) == pytest.approx((0.975, 2.125))


@pytest.mark.parametrize(
    ("source", "keywords", "error", "text"),
    [
        (grid_message([0] * 5), {}, ValueError, "has 5 values, but its 3 x 2 cells need 6"),
        (grid_message([0] * 5 + [256]), {}, ValueError, r"has 256 at \[5\]"),
        (grid_message([], 0, 0), {}, ValueError, "is empty"),
        (grid_message(VALUES), PLACED, TypeError, "`resolution` is for an array"),
        (Message(info=Message(), data=[]), {}, TypeError, "has no info.resolution"),
        (Message(x=0, y=0, width=1, height=1, data=[0]), {}, TypeError, "is an update"),
        (np.uint8([[0, 254]]), PLACED, ValueError, "costmap=True"),
        (np.int8([[0, 101]]), PLACED, ValueError, "has 101 in column 1 of row 0"),
        (np.zeros((2, 2)), PLACED, TypeError, "holds float64"),
        (np.int8(VALUES), PLACED, ValueError, "reshape its data"),
        (np.int8([[0]]), {}, TypeError, "needs its `resolution`"),
        ("map.yaml", {}, TypeError, "a ROS message or an array"),
        ([[0]], {"resolution": 1, "origin": (0, 0, (1, 0, 0, 0))}, ValueError, "x,y,z,w"),
        ([[0]], PLACED | {"keep_out": np.int8([[0, 0]])}, ValueError, "`keep_out` is 2 x 1"),
        ([[0]], {"resolution": 1, "origin": (0, 0, 90)}, ValueError, "looks like degrees"),
        ([[0, 1, -1]], PLACED, ValueError, "`source` has nothing above 1"),
        ([[0]], PLACED | {"keep_out": np.int8([[1]])}, ValueError, "Write 100 for an obstacle"),
        ([[0]], PLACED | {"speed_filter": (100, -1)}, TypeError, "type, base, multiplier"),
    ],
)
def test_bad_input_is_named(source, keywords, error, text):
    with pytest.raises(error, match=text):
        from_occupancy(source, **keywords)


def test_each_kind_of_update_is_an_edit():
    floor = from_occupancy(grid_message([0] * 6))
    finder = wayfield.Pathfinder(floor, moves=4)
    path = wayfield.LivePath(finder, finder.route((0, 1), (2, 1)))
    field = wayfield.LiveField(finder, goal=(2, 1))
    field.finish()

    assert floor.update_occupancy(Message(x=1, y=0, width=1, height=1, data=[100])) == 1
    assert path.first_blocked() == 1
    assert floor.update_occupancy(Message(x=0, y=1, size_x=2, size_y=1, data=b"\x00\x80")) == 1
    field.finish()
    assert field.cost((0, 1)) == finder.route((0, 1), (2, 1)).cost == pytest.approx(0.3)
    floor.update_occupancy(Message(x=0, y=0, size_x=1, size_y=1, data=array.array("b", [-2])))
    floor.update_occupancy([[7], [8]], (2, 0))
    assert percents(floor) == [[100, 100, 7], [0, 50, 8]]
    assert floor.update_occupancy(grid_message([0] * 6)) == 5
    assert path.first_blocked() is None

    with pytest.raises(ValueError, match="make a new one with from_occupancy"):
        floor.update_occupancy(grid_message([100] * 6, x=1.05))
    with pytest.raises(ValueError, match="give its `corner`"):
        floor.update_occupancy([[100]])
    with pytest.raises(ValueError, match="Write 100 for an obstacle"):
        floor.update_occupancy([[1, 1]], (0, 0))
    with pytest.raises(ValueError, match="takes no updates"):
        wayfield.parse("S.E").update_occupancy([[0, 0, 0]])


def test_masks_and_options_outlast_updates_and_pickles():
    made = from_occupancy(
        costmap_message(bytes(6)),
        lethal=100,
        keep_out=[np.int8([[100, 0, 0], [0, 0, 0]]), ([[25]], 0.05, (1.05, 2))],
        top_speed=0.5,
        speed_mask=grid_message([0, 0, 0, 0, 0, 50]),
        speed_filter=Message(type=1, base=100.0, multiplier=-1.0),
    )
    floor = pickle.loads(pickle.dumps(made))
    floor.update_occupancy([[0, 0, 253], [0, 0, 128]])
    assert percents(floor) == [[100, 25, 99], [0, 0, 50]]
    assert wayfield.route(floor, (0, 0), (2, 0)).cost == pytest.approx(0.1 + 0.2 * 3)


def test_a_file_takes_speed_zones_and_updates(load, tmp_path):
    for name, pixels in (("map", "0 0 0"), ("zones", "0 25 0")):
        (tmp_path / f"{name}.pgm").write_text(f"P2 3 1 255 {pixels}")
        (tmp_path / f"{name}.yaml").write_text(
            f"image: {name}.pgm\nmode: raw\nresolution: 0.05\norigin: [1, 2, 0]\nnegate: 0\n"
            "occupied_thresh: 1\nfree_thresh: 0\n"
        )
    zones = {
        "top_speed": 1,
        "speed_mask": tmp_path / "zones.yaml",
        "speed_filter": ("m/s", 0, 0.01),
    }
    message = grid_message([0, 0, 25], height=1)
    loaded = load(tmp_path / "map.yaml", **zones)
    loaded.update_occupancy(message)
    for floor in (loaded, from_occupancy(message, **zones)):
        assert wayfield.route(floor, (0, 0), (2, 0)).cost == pytest.approx(0.2 + 0.1)


@pytest.mark.parametrize("turn_radius", [0, 0.4])
def test_a_vehicle_follows_speed_zones_and_updates(turn_radius):
    data = np.zeros((30, 60), np.int8)
    zones = {"top_speed": 2, "speed_mask": data + 50, "speed_filter": "percent,100,-1"}
    car = {
        "turn_radius": turn_radius,
        "footprint": [(0.2, 0.1), (-0.1, 0.1), (-0.1, -0.1), (0.2, -0.1)],
    }

    def seconds(finder):
        return finder.route((5, 15), (55, 15), start_heading=0, goal_heading=0).cost

    floor = from_occupancy(data, 0.1, **zones)
    finder = wayfield.Pathfinder(floor, **car)
    assert seconds(finder) == pytest.approx(5)
    for percent in (60, 100, 0):
        data[10:20, 25:35] = percent
        floor.update_occupancy(data)
        anew = wayfield.Pathfinder(from_occupancy(data, 0.1, **zones), **car)
        assert seconds(finder) == pytest.approx(seconds(anew))
        assert (5.1 < seconds(finder) < 7) == (percent > 0)
