#pragma once

// The files of one route, and of many. What their writers refer to must stay where it is.

#include <optional>
#include <span>
#include <vector>

#include "flags/query_flags.hpp"
#include "output/answer_files.hpp"

namespace wayfield::cli {

/// A route's path, its line or its cells. A command adds its own picture.
[[nodiscard]] std::vector<Writer> route_writers(const NamedRoute& named);
void declare_poses_and_profile(FileFlags& files, const Flags& flags, const Route& route,
                               const std::optional<Problem>& problem);

/// Writes a .json as an array of the lines that `append_lines` gives, which are those of --json.
[[nodiscard]] Writer json_writer(std::function<void(std::string&, const Map&)> append_lines);

/// --output and --counts, for a command that finds routes one after another.
class RouteOutputs {
 public:
  void declare(FileFlags& files, const Flags& flags);

  /// In the order of the file. It keeps a route only if --output needs it.
  void add(NamedRoute named, const Map& map);
  /// Warns of the queries that have no route.
  void warn_of_missing() const;

  /// What a picture marks.
  std::span<const Place> starts;
  std::span<const Place> goals;

 private:
  RouteCounts& counts(const Map& map);
  void draw(const AnswerFile& file) const;

  const FileFlags* files_ = nullptr;
  std::vector<NamedRoute> routes_;
  std::optional<RouteCounts> counts_;
  std::size_t added_ = 0;
  std::size_t missing_ = 0;
};

}  // namespace wayfield::cli
