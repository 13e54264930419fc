#pragma once

#include "core/objects.hpp"
#include "wayfield/index.hpp"

namespace wayfield::c {

struct IndexObject final : Object {
  static constexpr char kNoun[] = "an index";
  IndexObject(const GridObject& its_grid, Index its_index, std::vector<std::string> notes = {});
  void properties(Properties& each) override;

  Index index;
  std::vector<std::string> warnings;
};

}  // namespace wayfield::c

WAYFIELD_HANDLE(wayfield_index, IndexObject);
