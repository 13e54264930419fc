from __future__ import annotations

from typing import Literal

from . import _checks, _core, _messages
from ._maps import Map, to_map
from ._types import SpeedFilter


def from_occupancy(
    source: object,
    resolution: float | None = None,
    origin: object = None,
    *,
    costmap: bool | None = None,
    unknown: Literal["wall", "open"] = "wall",
    lethal: int | None = None,
    keep_out: object = None,
    top_speed: float | None = None,
    speed_mask: object = None,
    speed_filter: SpeedFilter | None = None,
) -> Map:
    """Makes a map, with its frame, from a ROS occupancy grid or a Nav2 cost map in memory.

    It is the map that `load` gives for the same data in files, so its own row 0 is at the top.
    `Map.update_occupancy` applies later messages to it.

    Args:
        source: A nav_msgs/OccupancyGrid or a nav2_msgs/Costmap, or any object or dict with their
            members. Or an array of whole numbers in (rows, columns), with row 0 at the bottom.
        resolution: The size of an array's cells, in metres.
        origin: The pose of an array's lower-left corner: (x, y), (x, y, yaw), (x, y, (qx, qy, qz,
            qw)) or a geometry_msgs/Pose. The default is (0, 0).
        costmap: Whether an array holds a cost map's 0 to 255, and not 0 to 100 and -1.
        unknown: Whether unknown space is a "wall" or "open".
        lethal: The least percentage that is a wall. A cost map's 253 is 99, so 100 suits a robot
            whose rules give its own radius or footprint. Left out, it is 99, and a map that has
            that value gets a warning.
        keep_out: A mask, or a list of them. Each is an OccupancyGrid, a file, an array of the
            map's shape, or (array, resolution, origin).
        top_speed: The robot's top speed, in m/s. Costs are then seconds.
        speed_mask: A mask that limits the speed, in any form that `keep_out` takes.
        speed_filter: What its values mean: (type, base, multiplier), where the type is "percent"
            or "m/s"; or a nav2_msgs/CostmapFilterInfo.

    Raises:
        TypeError: A member is missing, or the data are not whole numbers.
        ValueError: The data do not fit the size, or a value is out of range.
    """
    costmap = None if costmap is None else _checks.flag("costmap", costmap)
    whole = _messages.whole_of("source", source, resolution, origin, costmap)
    if not isinstance(keep_out, list | tuple) or _messages.is_placed_array(keep_out):
        keep_out = [] if keep_out is None else [keep_out]
    if speed_mask is not None:
        speed_mask = _messages.mask_of("speed_mask", speed_mask, whole)
    options = {
        "unknown": unknown,
        "lethal": lethal,
        "keep_out": [_messages.mask_of("keep_out", mask, whole) for mask in keep_out],
        "top_speed": top_speed,
        "speed_mask": speed_mask,
        "speed_filter": _messages.filter_text(speed_filter),
    }
    return to_map(_core.from_occupancy(whole, options), {})
