#include "output/place_table.hpp"

#include <algorithm>
#include <array>

#include "io/answers/floors.hpp"
#include "io/text/message.hpp"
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
    text += io::concat(side, ",", i, ",", io::csv_text(label_of(places[i])), ",", points[i], ",",
                       count_of_cells(places[i]), ",", places[i].moved, ",",
                       places[i].feature != 0 ? io::concat(places[i].feature) : "", "\n");
  }
  return text;
}

bool are_worth_showing(std::span<const Place> places) {
  return std::ranges::any_of(
      places, [](const Place& place) { return !place.name.empty() || !place.cells.empty(); });
}

}  // namespace

void declare_place_table(FileFlags& files, const Flags& flags, const CoordsFlag& coords,
                         const std::vector<Place>& from, const std::vector<Place>& to) {
  static constexpr std::array kCsv = {FileFormat::csv};
  const auto write = [&](const AnswerFile& file) {
    const Locator locator = coords.locator(file.map);
    file.out.write(
        io::concat("side,number,name,x,y", locator.depth() ? ",z" : "", ",cells,moved,feature\n"));
    file.out.write(place_rows("from", from, locator) + place_rows("to", to, locator));
  };
  files.declare(flags, "--places",
                "List each place's number from 0, name, distance moved and feature from 1, as .csv",
                {{kCsv, write}});
}

std::string places_json(std::span<const Place> places, const Grid& grid, bool snapped) {
  if (!snapped && !are_worth_showing(places)) return "";
  std::string text;
  for (const Place& place : places) {
    text +=
        io::concat(text.empty() ? R"(, "places": [)" : ", ", R"({"name": )",
                   io::json_text(place.name), R"(, "cell": )", io::cell_json(grid, place.cell),
                   R"(, "cells": )", count_of_cells(place), R"(, "moved": )", place.moved,
                   place.feature != 0 ? io::concat(R"(, "feature": )", place.feature) : "", "}");
  }
  return text + "]";
}

std::vector<Place> places_to_show(std::span<const Place> starts, std::span<const Place> goals) {
  if (!are_worth_showing(starts) && !are_worth_showing(goals)) return {};
  std::vector<Place> places(starts.begin(), starts.end());
  places.insert(places.end(), goals.begin(), goals.end());
  return places;
}

}  // namespace wayfield::cli
