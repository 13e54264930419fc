#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "io/source.hpp"
#include "wayfield/io.hpp"

namespace wayfield::io {

/// The numbers from `low` to `high`, both included. `T` is the type of a map's numbers, float or
/// double. A key is rounded as they were, so that 0.1 finds a 32-bit 0.1.
template <class T>
struct NumberRange {
  T low = 0;
  T high = 0;

  /// Reads a number, or a range: ">A", ">=A", "<B", "<=B" or "A..B".
  [[nodiscard]] static std::optional<NumberRange> parse(std::string_view key);
  /// The numbers that `LoadOptions::nodata` stands for.
  [[nodiscard]] static NumberRange of_nodata(double nodata);

  [[nodiscard]] bool holds(T number) const { return low <= number && number <= high; }
  [[nodiscard]] bool holds(NumberRange other) const {
    return holds(other.low) && holds(other.high);
  }
};

/// What a legend says of numbers. Of the keys that hold a number, the innermost counts.
template <class T>
class NumberLegend {
 public:
  /// Refuses a key that is no number, range or star. Both arguments must outlive it.
  NumberLegend(const Source& source, const Legend& legend);

  /// The entry that names the number or a range with it. Refuses a number that lies where two
  /// ranges with different costs cross.
  [[nodiscard]] std::optional<std::size_t> own_entry(T number) const;
  /// That entry, or else the star's.
  [[nodiscard]] std::optional<std::size_t> entry(T number) const;
  /// True also of a number that is not finite, and false of one that has no entry.
  [[nodiscard]] bool is_wall(T number) const;

 private:
  struct RangeEntry {
    NumberRange<T> range;
    std::size_t index;
  };

  const Source& source_;
  const Legend& legend_;
  std::map<T, std::size_t> numbers_;
  std::vector<RangeEntry> ranges_;  // A range comes before those that hold it.
  std::optional<std::size_t> star_;
};

}  // namespace wayfield::io
