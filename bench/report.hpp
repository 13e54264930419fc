#pragma once

#include <ostream>
#include <span>

#include "contest.hpp"

namespace wayfield::bench {

/// A Markdown table with a row for each event: geometric means over its maps, and its worst map.
void write_table(std::ostream& out, std::span<const Result> results);
/// An SVG plot of the events that race a textbook search, with a dot for each map.
void write_plot(std::ostream& out, std::span<const Result> results);

}  // namespace wayfield::bench
