#pragma once

#include <optional>
#include <string>

#include "trace.hpp"
#include "values.hpp"

namespace wayfield::web {

/// One map, its edits, and the search that is under way on it. Bad input throws `Error`.
class Session {
 public:
  Session() = default;
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  /// Comes before every other call. Returns the map's cells, markers and usual rules.
  val open(const std::string& content, const std::string& name, const val& options);
  /// Whether a picture's pixels are deep, and whether any is coloured. Nothing for another file.
  val pixels(const std::string& content, const std::string& name);
  /// Five numbers for each cell: x, y, whether it is a wall, its cost and its height.
  val edit(const val& cells);
  val set_rules(const val& controls);
  /// Throws why the query cannot be answered, if it cannot.
  val check(const val& query);

  val begin(const val& query, bool watched);
  /// The answer once the search has ended, with its trace if it was watched.
  val advance(unsigned expansions);
  val field_to(const val& places);

 private:
  [[nodiscard]] double charge_at(Cell cell) const;
  [[nodiscard]] val describe() const;
  Pathfinder& finder();

  std::optional<Map> map_;
  std::optional<Pathfinder> finder_;
  std::optional<Search> plain_;
  std::optional<Search> watched_;
  bool watching_ = false;
  Trace trace_;
};

}  // namespace wayfield::web
