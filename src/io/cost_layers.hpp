#pragma once

// The layers that price a map's cells: `costs`, which multiply, `speeds` and `friction`.

#include <vector>

#include "io/reading.hpp"

namespace wayfield::io {

/// Reads a file as costs or speeds at the cells of `map`, and refuses one that does not fit them.
/// The map gets its walls, its directions, its warnings and its files. Returns the rest, which is
/// costs, or classes, or nothing if each open cell costs 1.
[[nodiscard]] Reading read_layer_file(const LayerFile& layer, Meaning as,
                                      const LoadOptions& options, Reading& map);

/// Gives a layer 64 bits for each of its cells. If it is absent, they all hold `usual`.
std::vector<double>& as_doubles(Values& layer, std::size_t cells, double usual);

/// Leaves it with a cost of 64 bits for each cell, and no classes.
std::vector<double>& plain_costs(Reading& reading);

/// Whether there is a file of costs, speeds or friction.
[[nodiscard]] bool has_layer_files(const LoadOptions& options);

/// The options for the map's own file, which has `legend` only if no layer takes it.
[[nodiscard]] LoadOptions options_of_map(const LoadOptions& options);

void add_cost_layers(const LoadOptions& options, Reading& map);

}  // namespace wayfield::io
