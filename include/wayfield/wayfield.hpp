#pragma once

// The whole engine. Reading files is in "wayfield/io.hpp".
#include "wayfield/cell.hpp"
#include "wayfield/error.hpp"
#include "wayfield/field.hpp"
#include "wayfield/grid.hpp"
#include "wayfield/index.hpp"
#include "wayfield/live_field.hpp"
#include "wayfield/live_path.hpp"
#include "wayfield/map.hpp"
#include "wayfield/pathfinder.hpp"
#include "wayfield/planner.hpp"
#include "wayfield/query.hpp"
#include "wayfield/route.hpp"
#include "wayfield/rules.hpp"
#include "wayfield/search.hpp"
#include "wayfield/shapes.hpp"
#include "wayfield/version.hpp"
