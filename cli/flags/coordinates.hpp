#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "flags/flags.hpp"
#include "io/source.hpp"
#include "wayfield/map.hpp"

namespace wayfield::cli {

/// A point as it was written, and in the map's frame unless it names a cell.
struct Position {
  Point written;
  Point in_frame;
};

/// What the numbers of a place mean.
class Coordinates {
 public:
  Coordinates() = default;

  void declare(const Flags& flags);

  /// For points whose file names their coordinate system. It counts in place of the flag, unless
  /// the map has none, or the file says degrees and the numbers cannot be.
  [[nodiscard]] Coordinates for_file(const std::string& crs, std::span<const Point> points,
                                     const Map& map) const;

  /// For a table that is headed longitude and latitude. The flag counts first, if it was given.
  [[nodiscard]] Coordinates for_degrees(const io::Source& table, const Map& map) const;

  /// Refuses a map that has no such coordinates.
  void check(const Map& map) const;

  /// All at once, since a change of coordinate system is slow to set up.
  [[nodiscard]] std::vector<Position> locate(std::span<const Point> points, const Map& map) const;
  /// It may be off the map. Throws `Error` for numbers that name no cell.
  [[nodiscard]] Cell cell_of(const Position& position, const Map& map) const;
  /// The same, but off the map it throws `Error` with the map's bounds.
  [[nodiscard]] Cell cell_on_map(const Position& position, const Map& map) const;

  /// The way back: each cell as the X,Y that would name it, which in a frame is its centre.
  [[nodiscard]] std::vector<std::string> texts(std::span<const Cell> cells, const Map& map) const;

 private:
  /// `system` is longitude and latitude, unless a file names another.
  enum class Kind : std::uint8_t { cell, map, system };

  explicit Coordinates(Kind kind) : kind_(kind), given_(true) {}

  static void refuse_if_also_degrees(std::span<const Point> points, const Map& map);
  [[nodiscard]] bool fits(Point point, const Map& map) const;
  [[nodiscard]] std::string bounds_text(const Map& map) const;
  [[nodiscard]] std::string advice(Point point, const Map& map) const;

  Kind kind_ = Kind::cell;
  bool given_ = false;
  std::string file_crs_;
};

}  // namespace wayfield::cli
