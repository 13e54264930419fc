#pragma once

// Setting and reading by name. An object lists its properties once, to a `Properties`, which acts
// on the one that was named.

#include <array>
#include <cmath>
#include <concepts>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/arguments.hpp"
#include "wayfield/names.hpp"

namespace wayfield::c {

inline constexpr double kAbsent = std::numeric_limits<double>::quiet_NaN();

/// Which of the functions was called.
enum class Form : std::uint8_t { number, text, cells, array };

/// What a property is set to.
struct Given {
  std::string_view name;
  Form form = Form::array;
  std::int32_t type = WAYFIELD_FLOAT64;
  const void* values = nullptr;
  std::size_t size = 0;  ///< In numbers, so a cell counts as three.

  [[nodiscard]] double at(std::size_t position) const;
  /// Whether it is the text "none", or no numbers at all.
  [[nodiscard]] bool is_none() const;
  // These refuse a value of another form.
  [[nodiscard]] double number() const;
  [[nodiscard]] std::string_view text() const;
  [[nodiscard]] std::size_t rows(std::size_t columns, bool of_cells = false) const;
};

/// Where a property is read to.
struct Wanted {
  std::string_view name;
  Form form = Form::array;
  std::int32_t type = WAYFIELD_FLOAT64;
  Room room{};

  // These refuse a call of another form.
  void number(std::optional<double> value) const;
  void text(std::string_view value) const;
  void lines(std::span<const std::string> texts) const;
  void cells(const Grid& grid, std::span<const Cell> list) const;
  /// Tells whether to `put` so many numbers.
  [[nodiscard]] bool takes(std::uint64_t numbers, bool of_cells = false) const;
  void put(std::size_t position, double value) const;

  /// `row(item)` gives an array of numbers for each item.
  void rows(const auto& items, const auto& row, bool of_cells = false) const {
    constexpr std::size_t kColumns = std::tuple_size_v<decltype(row(*items.begin()))>;
    if (!takes(std::uint64_t{items.size()} * kColumns, of_cells)) return;
    std::size_t position = 0;
    for (const auto& item : items) {
      for (const double value : row(item)) put(position++, value);
    }
  }

  /// The same for each cell of a grid.
  void layer(const Grid& grid, const auto& row) const {
    constexpr std::size_t kColumns = std::tuple_size_v<decltype(row(Cell{}))>;
    const Cell end{grid.width(), grid.rows()};
    if (!takes(std::uint64_t(end.x) * std::uint64_t(end.y) * kColumns)) return;
    std::size_t position = 0;
    for (Cell cell; cell.y < end.y; ++cell.y) {
      for (cell.x = 0; cell.x < end.x; ++cell.x) {
        for (const double value : row(cell)) put(position++, value);
      }
    }
  }
};

[[nodiscard]] constexpr auto row_of(auto... numbers) { return std::array{double(numbers)...}; }

template <class T>
concept Choice = std::is_enum_v<T>;
template <class T>
concept Plain = std::is_arithmetic_v<T>;

// An item of a list, to and from its row of numbers. `kColumns` names them.

template <class T>
inline constexpr const char* kColumns = "";
template <>
inline constexpr const char* kColumns<Point> = "x,y";
template <>
inline constexpr const char* kColumns<KeepAway> = "reach,weight";
template <>
inline constexpr const char* kColumns<GradeCost> = "grade,cost";
template <>
inline constexpr const char* kColumns<Leap> = "x,y,length?";

template <class T>
[[nodiscard]] auto to_row(const T& item) {
  if constexpr (Plain<T> || Choice<T>) {
    return row_of(item);
  } else if constexpr (std::same_as<T, Voxel>) {
    return row_of(item.x, item.y, item.z);
  } else if constexpr (std::same_as<T, Leap>) {
    return row_of(item.x, item.y, item.length.value_or(kAbsent));
  } else {
    const auto [first, second] = item;
    return row_of(first, second);
  }
}

template <class T>
[[nodiscard]] T from_row(const Given& given, std::size_t at) {
  const auto coordinate = [&](std::size_t i) { return from_row<std::int32_t>(given, at + i); };
  if constexpr (std::floating_point<T>) {
    return T(given.at(at));
  } else if constexpr (std::integral<T>) {
    constexpr auto kMost = std::min<std::uint64_t>(std::numeric_limits<T>::max(), kMaxTick);
    constexpr auto kLeast = std::same_as<T, std::int32_t> ? INT32_MIN : 0;
    return T(whole(given.at(at), given.name, kLeast, kMost));
  } else if constexpr (Choice<T>) {
    return T(whole(given.at(at), given.name, 0, kNames<T>.size() - 1));
  } else if constexpr (std::same_as<T, Voxel>) {
    return {coordinate(0), coordinate(1), coordinate(2)};
  } else if constexpr (std::same_as<T, Leap>) {
    const double length = given.at(at + 2);
    return {coordinate(0), coordinate(1),
            std::isnan(length) ? std::nullopt : std::optional(length)};
  } else {
    return {given.at(at), given.at(at + 1)};
  }
}

/// A number that may be "none", which is infinity.
struct Limit {
  double& value;
};

// `take` sets a value, or throws and leaves it as it was. `show` reads one.

void take(const Given& given, double& value);
void take(const Given& given, Limit limit);
void take(const Given& given, KeepAway& value);
void take(const Given& given, Values& layer);
void take(const Given& given, std::string& value);

template <std::integral T>
void take(const Given& given, T& value) {
  std::ignore = given.number();
  value = from_row<T>(given, 0);
}

template <Choice T>
void take(const Given& given, T& value) {
  if (given.form == Form::text) {
    value = T(choose(given.text(), given.name, kNames<T>));
  } else {
    std::ignore = given.number();
    value = from_row<T>(given, 0);
  }
}

template <class T>
void take(const Given& given, std::optional<T>& value) {
  bool is_name = false;
  if constexpr (Choice<T>) is_name = given.form == Form::text && kNames<T>[0] == "none";
  if (given.is_none() && !is_name) return value.reset();
  T taken{};
  take(given, taken);
  value = taken;
}

template <class T>
void take(const Given& given, std::vector<T>& list) {
  constexpr std::size_t kWidth = std::tuple_size_v<decltype(to_row(T{}))>;
  std::vector<T> taken(given.rows(kWidth, std::same_as<T, Voxel>));
  for (std::size_t i = 0; i < taken.size(); ++i) taken[i] = from_row<T>(given, i * kWidth);
  list = std::move(taken);
}

void show(const Wanted& wanted, KeepAway value);
void show(const Wanted& wanted, const Values& layer);
inline void show(const Wanted& wanted, const std::string& text) { wanted.text(text); }
inline void show(const Wanted& wanted, const std::vector<std::string>& all) { wanted.lines(all); }

template <Plain T>
void show(const Wanted& wanted, T value) {
  wanted.number(double(value));
}

template <Choice T>
void show(const Wanted& wanted, T value) {
  // The algorithm that answered may be one that no query can ask for.
  if (wanted.form != Form::text) return wanted.number(double(value));
  if constexpr (std::same_as<T, Algorithm>) return wanted.text(name(value));
  wanted.text(kNames<T>[std::size_t(value)]);
}

template <class T>
void show(const Wanted& wanted, const std::optional<T>& value) {
  if (value) return show(wanted, *value);
  const bool by_name = wanted.form == Form::text && Choice<T>;
  by_name ? wanted.text("none") : wanted.number(std::nullopt);
}

template <class T>
void show(const Wanted& wanted, const std::vector<T>& list) {
  wanted.rows(list, to_row<T>, std::same_as<T, Voxel>);
}

/// Hears of each property of an object. It has either a `given` or a `wanted`.
class Properties {
 public:
  Properties(const Given* given, const Wanted* wanted) : given_(given), wanted_(wanted) {}

  /// The value, if this is the property to set.
  [[nodiscard]] const Given* sets(const char* name) {
    return is_named(name, given_ != nullptr) ? given_ : nullptr;
  }
  /// Where its value goes, if this is the property to read.
  [[nodiscard]] const Wanted* reads(const char* name) {
    return is_named(name, wanted_ != nullptr) ? wanted_ : nullptr;
  }

  /// One that can be set and read.
  void option(const char* name, auto& value) {
    if (is_named(name, true)) given_ != nullptr ? take(*given_, value) : show(*wanted_, value);
  }
  /// One that can only be read.
  void result(const char* name, const auto& value) {
    if (reads(name) != nullptr) show(*wanted_, value);
  }

  /// Sets or reads, and refuses a name that the object lacks.
  void visit(Object& object);

 private:
  bool is_named(const char* name, bool suits);

  const Given* given_;
  const Wanted* wanted_;
  bool found_ = false;
  std::string* known_ = nullptr;  ///< Collects the names, for an error.
};

}  // namespace wayfield::c
