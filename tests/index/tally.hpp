#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "engine/random_world.hpp"

namespace wayfield::test {

/// How often each kernel and feature really occurred. Asking after one is what lists it, so one
/// that never occurs stands at 0.
class Tally {
 public:
  /// Returns `occurred`.
  bool note(std::string_view what, bool occurred = true);
  void note_world(const World& world);
  void note_route(Pathfinder& finder, const Query& query, const Route& route);
  void note_field(const Pathfinder& finder, const FieldQuery& query, const Field& field);

  [[nodiscard]] const auto& counts() const { return counts_; }

 private:
  std::map<std::string, std::uint64_t, std::less<>> counts_;
};

}  // namespace wayfield::test
