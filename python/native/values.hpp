#pragma once

// Reads one Python value into one C++ one, or raises an error that names its keyword.

#include <nanobind/nanobind.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>

#include <cmath>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "arrays.hpp"
#include "gil.hpp"
#include "wayfield/headings.hpp"
#include "wayfield/io.hpp"
#include "wayfield/names.hpp"

namespace wayfield::python {

template <class Enum>
[[nodiscard]] nb::object name_of(Enum value) {
  const std::string_view name = kNames<Enum>[std::size_t(value)];
  return nb::str(name.data(), name.size());
}

template <class Enum>
[[nodiscard]] nb::object name_or_none(Enum value) {
  return value == Enum::none ? nb::none() : name_of(value);
}

[[nodiscard]] inline nb::bytes to_bytes(std::string_view bytes) {
  return nb::bytes(bytes.data(), bytes.size());
}

/// Text from a file, or about one, need not be valid UTF-8.
[[nodiscard]] inline nb::object to_text(std::string_view text) {
  return to_bytes(text).attr("decode")("utf-8", "surrogateescape");
}

/// A heading, which may also be given by its name.
struct Degrees {
  std::optional<double>& value;
};

class Value {
 public:
  Value(const char* keyword, nb::handle object) : keyword_(keyword), object_(object) {}

  void read(double& number) const { cast(number, "a number"); }
  void read(int& number) const {
    if (std::string_view(keyword_) != "moves")
      return cast(number, "a whole number that 32 bits hold");
    if (std::string word; nb::try_cast(object_, word) && word == "any") {
      number = kAnyAngle;
    } else {
      cast(number, "a whole number that 32 bits hold, or 'any'");
    }
  }
  void read(Tick& tick) const { cast(tick, "a whole number of ticks"); }
  void read(std::uint64_t& number) const { cast(number, "a whole number from 0"); }
  void read(std::string& text) const { cast(text, "text"); }
  void read(std::filesystem::path& file) const { cast(file, "a file's path"); }
  void read(bool& flag) const {
    const int truth = PyNumber_Check(object_.ptr()) != 0 ? PyObject_IsTrue(object_.ptr()) : -1;
    PyErr_Clear();
    if (truth < 0) throw nb::type_error(must_be("True or False").c_str());
    flag = truth != 0;
  }

  void read(std::vector<Cell>& cells) const {
    CellTable table;
    cast(table, "cells");
    cells = to_cells(table);
  }
  void read(std::vector<Point>& points) const {
    if (std::string text; nb::try_cast(object_, text)) {
      points = parse_footprint(text);
    } else if (PointTable table; nb::ndarray_check(object_) && nb::try_cast(object_, table)) {
      points = to_points(table);
    } else {
      try {
        read<Point>(points);
      } catch (const nb::builtin_exception&) {
        throw nb::type_error(must_be("a list of (x, y), with two numbers in each").c_str());
      }
    }
  }
  void read(std::vector<std::uint32_t>& zones) const {
    nb::ndarray<const std::uint32_t, nb::ndim<1>, nb::c_contig, nb::device::cpu> row;
    cast(row, "the numbers of zones");
    zones.assign(row.data(), row.data() + row.size());
  }
  void read(Degrees heading) const {
    const char* const wanted =
        "degrees anticlockwise from east, or a compass name such as 'north' or 'NE'";
    std::string name;
    if (!nb::try_cast(object_, name)) return cast(heading.value.emplace(), wanted);
    heading.value = parse_heading(name);
    if (!heading.value) throw nb::value_error(must_be(wanted).c_str());
  }
  void read(KeepAway& keep_away) const {
    read_pair(keep_away.reach, keep_away.weight, "two numbers: (reach, weight)");
  }
  void read(GradeCost& row) const {
    read_pair(row.grade, row.cost, "two numbers in each row: (grade, cost)");
  }
  void read(CellSize& size) const { read_pair(size.x, size.y, "one number, or two: (x, y)"); }
  void read(Point& point) const { read_pair(point.x, point.y, "two numbers: (x, y)"); }
  void read(Leap& leap) const {
    // An array that gives lengths holds the offsets as floats too.
    const auto is_offset = [](double n) { return n == std::floor(n) && std::abs(n) <= kMaxSide; };
    std::vector<double> numbers;
    if (PySequence_Check(object_.ptr()) != 0) read(numbers);
    const std::string fault =
        std::string("`") + keyword_ + "` has " + shown() +
        ", but must be a list of (dx, dy) or (dx, dy, length), in whole cells";
    if (numbers.size() != 2 && numbers.size() != 3) throw nb::type_error(fault.c_str());
    if (!is_offset(numbers[0]) || !is_offset(numbers[1])) throw nb::value_error(fault.c_str());
    leap = {std::int32_t(numbers[0]), std::int32_t(numbers[1])};
    if (numbers.size() == 3) leap.length = numbers[2];
  }
  /// It borrows the function, which must outlive the query.
  void read(std::function<double(const Step&)>& price) const {
    price = [rule = object_](const Step& step) { return price_by(rule, step); };
  }
  /// It borrows the table likewise.
  void read(const Reservations*& busy) const {
    busy = &nb::cast<const SharedReservations&>(object_).read();
  }
  void read(Legend& legend) const {
    std::string text;
    cast(text, "a dict, or text such as '#=wall,*=1'");
    legend = parse_legend(text);
  }
  void read(SpeedFilter& filter) const {
    std::string text;
    read(text);
    filter = parse_speed_filter(text);
  }
  void read(Features& features) const {
    if (nb::isinstance<VectorLayer>(object_)) {
      features = nb::cast<std::shared_ptr<VectorLayer>>(object_);
    } else {
      std::filesystem::path file;
      read(file);
      features = file.string();
    }
  }
  void read(Burn& burn) const { cast(burn, "features with their cost"); }

  /// A path, which as text may end in a legend; or a path and a legend.
  void read(LayerFile& layer) const {
    if (nb::isinstance<nb::tuple>(object_) && nb::len(object_) == 2) {
      Value(keyword_, object_[0]).read(layer.file);
      Legend& legend = layer.legend.emplace();
      if (!object_[1].is_none()) Value(keyword_, object_[1]).read(legend);
      return;
    }
    read(layer.file);
    if (nb::isinstance<nb::str>(object_)) layer = parse_layer_file(layer.file.string());
  }
  void read(decltype(LoadOptions::speeds)& speeds) const {
    if (PyNumber_Check(object_.ptr()) != 0) return read(speeds.emplace<double>());
    read(speeds.emplace<LayerFile>());
  }
  void read(Window& window) const {
    std::vector<double> numbers;
    if (PySequence_Check(object_.ptr()) != 0) read(numbers);
    if (numbers.size() != 4)
      throw nb::type_error(must_be("four numbers: (x0, y0, x1, y1)").c_str());
    window = {{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
  }

  template <class Choice>
    requires std::is_enum_v<Choice>
  void read(Choice& choice) const {
    std::string word;
    std::string known;
    const bool is_text = nb::try_cast(object_, word);
    if (std::is_same_v<Choice, Algorithm> && word == "ucs") word = "dijkstra";
    if (std::is_same_v<Choice, Algorithm> && word == "dfs") {
      throw nb::value_error(
          must_be("a search for a cheapest route. Only `solve_pacman` has 'dfs'").c_str());
    }
    for (std::size_t i = 0; const std::string_view name : kNames<Choice>) {
      if (word == name) {
        choice = Choice(i);
        return;
      }
      known += (i++ == 0 ? "one of '" : ", '") + std::string(name) + "'";
    }
    throw(is_text ? nb::value_error : nb::type_error)(must_be(known).c_str());
  }

  template <class T>
  void read(std::optional<T>& value) const {
    read(value.emplace());
  }

  template <class T>
  void read(std::vector<T>& values) const {
    if constexpr (std::is_same_v<T, double>) {
      // A number for each cell of a map is too many to read one at a time.
      nb::ndarray<const double, nb::ndim<1>, nb::c_contig, nb::device::cpu> row;
      if (nb::ndarray_check(object_) && nb::try_cast(object_, row, false)) {
        return values.assign(row.data(), row.data() + row.size());
      }
    }
    const nb::object items = nb::steal(PySequence_Tuple(object_.ptr()));
    PyErr_Clear();
    if (!items.is_valid()) throw nb::type_error(must_be("a list").c_str());
    values.clear();
    for (const nb::handle item : items) Value(keyword_, item).read(values.emplace_back());
  }

 private:
  template <class T>
  void cast(T& value, const char* wanted) const {
    if (!nb::try_cast(object_, value)) throw nb::type_error(must_be(wanted).c_str());
  }

  void read_pair(double& first, double& second, const char* wanted) const {
    std::vector<double> pair;
    if (PySequence_Check(object_.ptr()) != 0) read(pair);
    if (pair.size() != 2) throw nb::type_error(must_be(wanted).c_str());
    first = pair[0];
    second = pair[1];
  }

  [[nodiscard]] std::string shown() const {
    return nb::cast<std::string>(nb::module_::import_("reprlib").attr("repr")(object_));
  }

  [[nodiscard]] std::string must_be(const std::string& wanted) const {
    return std::string("`") + keyword_ + "` is " + shown() + ", but must be " + wanted;
  }

  const char* keyword_;
  nb::handle object_;
};

}  // namespace wayfield::python
