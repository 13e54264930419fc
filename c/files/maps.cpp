// Maps from files, with their markers and coordinates.

#include <algorithm>

#include "core/objects.hpp"
#include "files/inputs.hpp"
#include "io/text/message.hpp"
#include "wayfield/io.hpp"
#include "wayfield/places.hpp"

namespace wayfield::c {

struct LoadOptionsObject final : Object {
  static constexpr char kNoun[] = "load options";
  LoadOptionsObject() : Object(kNoun) {}
  void properties(Properties& each) override;
  void reset() override { options = {}; }

  LoadOptions options;
};

namespace {

/// Refuses an array that has another number of values.
void require_size(const Given& given, std::size_t size, const char* columns) {
  if (given.rows(size) != 1) refuse(given.name, io::concat("takes one row of ", columns));
}

const LoadOptions& options_of(const LoadOptionsObject* given) {
  static const LoadOptions kUsual;
  return given != nullptr ? given->options : kUsual;
}

Locator locator_of(const GridObject& grid, const char* coords) {
  return Locator(grid.map, Coords(choose(text_of(coords, "coords"), "coords", kNames<Coords>)));
}

}  // namespace

void LoadOptionsObject::properties(Properties& each) {
  const auto parsed = [&](const char* name, auto& value, const auto& read) {
    if (const Given* given = each.sets(name)) value = read(given->text());
  };
  const auto listed = [&](const char* name, auto& list, const auto& read) {
    if (const Given* given = each.sets(name)) list.emplace_back(read(given->text()));
  };
  const auto as_it_is = [](std::string_view text) { return std::string(text); };
  each.option("as", options.as);
  parsed("legend", options.legend, parse_legend);
  listed("markers", options.markers, as_it_is);
  each.option("nodata", options.nodata);
  each.option("hex", options.hex);
  each.option("wrap", options.wrap);
  parsed("fences", options.fences, path_of);
  parsed("links", options.links, path_of);
  listed("floors", options.floors, path_of);
  if (const Given* given = each.sets("cell_size")) {
    require_size(*given, 2, "x,y");
    options.cell_size = from_row<CellSize>(*given, 0);
  }
  each.option("cell_depth", options.cell_depth);
  listed("costs", options.cost_layers, parse_layer_file);
  parsed("friction", options.friction, parse_layer_file);
  if (const Given* given = each.sets("speeds")) {
    if (given->form == Form::text) {
      options.speeds = parse_layer_file(given->text());
    } else {
      options.speeds = given->number();
    }
  }
  listed("barriers", options.barriers, as_it_is);
  listed("burn", options.burn, parse_burn);
  each.option("coords", options.coords);
  each.option("crs", options.crs);
  each.option("band", options.band);
  if (const Given* given = each.sets("window")) {
    require_size(*given, 4, "x,y,x,y");
    options.window = {from_row<Point>(*given, 0), from_row<Point>(*given, 2)};
  }
  each.option("resolution", options.resolution);
  each.option("rgb_heights", options.rgb_heights);
  each.option("unknown", options.unknown);
  listed("keep_out", options.keep_out, path_of);
  each.option("lethal", options.lethal);
  each.option("top_speed", options.top_speed);
  parsed("speed_mask", options.speed_mask, path_of);
  parsed("speed_filter", options.speed_filter, parse_speed_filter);
  listed("wall_layer", options.wall_layer, as_it_is);
  each.option("cost_property", options.cost_property);
}

}  // namespace wayfield::c

WAYFIELD_HANDLE(wayfield_load_options, LoadOptionsObject);

using namespace wayfield;
using namespace wayfield::c;

wayfield_code wayfield_load_options_new(wayfield_load_options** options) {
  return make_empty(options);
}

wayfield_code wayfield_map_load(const char* path, const wayfield_load_options* options,
                                wayfield_grid** grid) {
  return make(grid, maybe(options))([&](const LoadOptionsObject* given) {
    return std::make_shared<GridObject>(load(path_of(text_of(path, "path")), options_of(given)));
  });
}

wayfield_code wayfield_map_parse(const void* bytes, int32_t count, const char* name,
                                 const wayfield_load_options* options, wayfield_grid** grid) {
  return make(grid, maybe(options))([&](const LoadOptionsObject* given) {
    return std::make_shared<GridObject>(
        parse(bytes_of(bytes, count), options_of(given), name != nullptr ? name : "the map"));
  });
}

wayfield_code wayfield_map_marker(const wayfield_grid* grid, const char* name, wayfield_cell* cells,
                                  int32_t capacity, int32_t* count) {
  return with(grid)([&](const GridObject& own) {
    const auto marker = std::ranges::find(own.map.markers, text_of(name, "name"), &Marker::name);
    if (marker == own.map.markers.end()) {
      throw Error("no cell holds " + io::quote(name) + ", or the load options' `markers` lack it");
    }
    Room{cells, capacity, count}.put_cells(own.map.grid, marker->cells);
  });
}

wayfield_code wayfield_map_cell_at(const wayfield_grid* grid, const char* coords, double x,
                                   double y, int32_t floor, wayfield_cell* cell) {
  return with(grid)([&](const GridObject& own) {
    const bool has_z = own.map.grid.is_volume() || floor != 0;
    const auto z = has_z ? std::optional<double>(floor) : std::nullopt;
    required(cell, "cell") = c_cell(own.map.grid, locator_of(own, coords).cell({x, y}, z));
  });
}

wayfield_code wayfield_map_points(const wayfield_grid* grid, const char* coords,
                                  const wayfield_cell* cells, int32_t count, double* points) {
  return with(grid)([&](const GridObject& own) {
    std::ignore = size_of(points, count, "points");
    const std::vector<Cell> placed = cells_on(own.map.grid, cells, count, "cells");
    for (const auto [x, y] : locator_of(own, coords).points(placed)) {
      *points++ = x;
      *points++ = y;
    }
  });
}
