#include "flags/place_flags.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "flags/values.hpp"
#include "io/lists.hpp"
#include "io/text/encoding.hpp"
#include "io/text/message.hpp"
#include "wayfield/error.hpp"

namespace wayfield::cli {
namespace {

constexpr std::array<std::string_view, 2> kKinds = {"cell", "map"};

Cell cell_on_map(Point point, const Map& map, const Coordinates& coordinates) {
  const Cell cell = coordinates.cell_of(point, map);
  if (map.grid.contains(cell)) return cell;
  const bool swapped = map.grid.contains(coordinates.cell_of({point.y, point.x}, map));
  throw Error(io::concat(point.x, ",", point.y, " is off the map, whose cells run from 0,0 to ",
                         map.grid.width() - 1, ",", map.grid.height() - 1,
                         swapped ? ". With its numbers swapped it would fit: x comes first" : ""));
}

void add_listed(const std::string& file, Map& map, const Coordinates& coordinates,
                std::vector<Cell>& cells) {
  io::Source source(file);
  for (const io::ListedPoint& listed : io::read_points(source)) {
    try {
      cells.push_back(cell_on_map(listed.point, map, coordinates));
    } catch (const Error& error) {
      source.fail(listed.line, error.what());
    }
  }
  map.files.push_back(file);
}

}  // namespace

void Coordinates::declare(const Flags& flags) {
  flags.value("--coords", form_of(kKinds), "What a place's numbers mean (cell: column, then row)",
              [this](const std::string& text) { kind_ = to_choice<Kind>(text, kKinds); });
}

Cell Coordinates::cell_of(Point point, const Map& map) const {
  const auto refuse = [&](std::string_view reason) {
    throw Error(io::concat(point.x, ",", point.y, " is not a cell", reason));
  };
  if (!std::isfinite(point.x) || !std::isfinite(point.y)) refuse("");
  if (kind_ == Kind::map) {
    if (!map.frame) throw Error("this map has no frame of its own, so --coords must be cell");
    point = map.frame->in_cells(point);
  } else if (!io::is_whole(point.x) || !io::is_whole(point.y)) {
    refuse(". A fraction needs --coords, and a map with a frame of its own");
  }
  const auto index = [](double n) {
    return static_cast<std::int32_t>(std::fmin(std::fmax(std::floor(n), INT32_MIN), INT32_MAX));
  };
  return {index(point.x), index(point.y)};
}

void PlaceFlag::declare(const Flags& flags, const std::string& help) {
  flags.repeated(name_, "PLACE", help, words_);
}

void PlaceFlag::add_markers(std::vector<std::string>& markers) const {
  std::ranges::copy_if(words_, std::back_inserter(markers), io::is_one_character);
}

std::vector<Cell> PlaceFlag::cells(Map& map, const Coordinates& coordinates) const try {
  std::vector<Cell> cells;
  for (const std::string& word : words_) {
    std::error_code ignored;
    if (const auto point = as_pair(word)) {
      cells.push_back(cell_on_map(*point, map, coordinates));
    } else if (io::is_one_character(word)) {
      const auto marker = std::ranges::find(map.markers, word, &Marker::name);
      if (marker == map.markers.end()) {
        throw Error(io::concat("no cell bears the character ", io::quote(word)));
      }
      cells.insert(cells.end(), marker->cells.begin(), marker->cells.end());
    } else if (std::filesystem::exists(word, ignored)) {
      add_listed(word, map, coordinates, cells);
    } else {
      throw Error(io::concat("'", word, "' is not X,Y, one character, or a file of points"));
    }
  }
  return cells;
} catch (const Error& error) {
  throw Error(io::concat(name_, ": ", error.what()));
}

}  // namespace wayfield::cli
