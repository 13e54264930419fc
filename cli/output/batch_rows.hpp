#pragma once

// The table that a batch prints.

#include <cstddef>
#include <string>

#include "io/lists.hpp"
#include "wayfield/many_routes.hpp"

namespace wayfield::cli {

/// The columns that follow the steps of each row.
struct MoreColumns {
  bool names = false;
  bool moved = false;
  bool cut_short = false;
  bool ticks = false;
};

[[nodiscard]] std::string csv_headings(const io::QueryList& list, MoreColumns more);
void append_csv(std::string& text, const io::QueryList& list, std::size_t row,
                const NamedRoute& named, MoreColumns more);

}  // namespace wayfield::cli
