#pragma once

/// @file
/// Includes the whole engine. To read maps from files, also include wayfield/io.hpp.

#include "wayfield/cell.hpp"
#include "wayfield/corridor.hpp"
#include "wayfield/error.hpp"
#include "wayfield/field.hpp"
#include "wayfield/fleet.hpp"
#include "wayfield/fleet_plan.hpp"
#include "wayfield/grid.hpp"
#include "wayfield/index.hpp"
#include "wayfield/live_field.hpp"
#include "wayfield/live_path.hpp"
#include "wayfield/map.hpp"
#include "wayfield/network.hpp"
#include "wayfield/pass_order.hpp"
#include "wayfield/pathfinder.hpp"
#include "wayfield/planner.hpp"
#include "wayfield/query.hpp"
#include "wayfield/reservations.hpp"
#include "wayfield/route.hpp"
#include "wayfield/rules.hpp"
#include "wayfield/search.hpp"
#include "wayfield/shapes.hpp"
#include "wayfield/version.hpp"
