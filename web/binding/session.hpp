#pragma once

#include <optional>
#include <string>
#include <vector>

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
  /// Takes an `Edit` of src/engine/types.ts.
  val edit(const val& edit);
  val set_rules(const val& texts);
  val agent();
  /// Throws why the query cannot be answered, if it cannot.
  val check(const val& query);

  val begin(const val& query, bool watched);
  /// The answer once the search has ended, with its trace if it was watched.
  val advance(unsigned expansions);
  /// The answer in one call, for a query that a `Search` does not take.
  val route(const val& query);
  /// In the command's words, for a query that ended with the status of this name.
  val why_no_route(const val& query, const std::string& status);
  /// To the query's goals, under its headings.
  val field_to(const val& query);

  val plan(const val& round);
  val write_plan(const val& plan, const std::string& name);
  val read_agents(const std::string& content, const std::string& name);
  val scatter(unsigned count, unsigned seed);

 private:
  void edit_cells(const val& patch);
  void edit_fences(const val& patch);
  void replace_links(const val& rows);
  [[nodiscard]] val describe() const;
  Pathfinder& finder();

  std::optional<Map> map_;
  /// As the file has them. A cell is one-way only while its cost is 1.
  std::vector<OneWay> one_way_;
  std::optional<Pathfinder> finder_;
  std::optional<Search> plain_;
  std::optional<Search> watched_;
  bool watching_ = false;
  Trace trace_;
};

}  // namespace wayfield::web
