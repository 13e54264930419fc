#include "output/place_table.hpp"

#include <algorithm>
#include <array>

#include "flags/place_flags.hpp"
#include "io/text/message.hpp"
#include "io/write/file_formats.hpp"
#include "io/write/layer_text.hpp"

namespace wayfield::cli {
namespace {

std::size_t count_of_cells(const Place& place) {
  return std::max<std::size_t>(place.cells.size(), 1);
}

std::string place_rows(const char* side, std::span<const Place> places, const Locator& locator) {
  const std::vector<std::string> points = locator.texts(cells_of(places));
  std::string text;
  for (std::size_t i = 0; i < places.size(); ++i) {
    text += io::concat(side, ",", i, ",", io::csv_text(places[i].name), ",", points[i], ",",
                       count_of_cells(places[i]), ",", places[i].moved, "\n");
  }
  return text;
}

}  // namespace

void PlaceTable::declare(const Flags& flags) {
  flags.text("--places", "FILE", "List each place's number, name and distance moved, as .csv",
             path_);
}

void PlaceTable::open(Outputs& outputs) {
  if (path_.empty()) return;
  std::ignore = io::format_of(path_, std::array{FileFormat::csv}, "--places");
  file_ = &outputs.open("--places", path_);
}

void PlaceTable::write(std::span<const Place> from, std::span<const Place> to,
                       const Locator& locator) const {
  if (file_ == nullptr) return;
  file_->write("side,number,name,x,y,cells,moved\n" + place_rows("from", from, locator) +
               place_rows("to", to, locator));
}

std::string places_json(std::span<const Place> places, bool snapped) {
  if (!snapped && !are_worth_showing(places)) return "";
  std::string text;
  for (const Place& place : places) {
    text +=
        io::concat(text.empty() ? R"(, "places": [)" : ", ", R"({"name": )",
                   io::json_text(place.name), R"(, "cell": [)", place.cell.x, ", ", place.cell.y,
                   R"(], "cells": )", count_of_cells(place), R"(, "moved": )", place.moved, "}");
  }
  return text + "]";
}

bool are_worth_showing(std::span<const Place> places) {
  return std::ranges::any_of(
      places, [](const Place& place) { return !place.name.empty() || !place.cells.empty(); });
}

}  // namespace wayfield::cli
