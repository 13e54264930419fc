#pragma once

#include <span>
#include <string>

#include "flags/flags.hpp"
#include "output/outputs.hpp"
#include "wayfield/places.hpp"

namespace wayfield::cli {

/// --places, which lists the places of a command whose own answer has no room for them.
class PlaceTable {
 public:
  void declare(const Flags& flags);
  void open(Outputs& outputs);
  void write(std::span<const Place> from, std::span<const Place> to, const Locator& locator) const;

 private:
  std::string path_;
  io::OutputFile* file_ = nullptr;
};

/// The member `places` of a JSON object, after a comma. It is empty if it would say nothing.
[[nodiscard]] std::string places_json(std::span<const Place> places, bool snapped);

/// Whether some have a name or several cells, which a picture then shows.
[[nodiscard]] bool are_worth_showing(std::span<const Place> places);

}  // namespace wayfield::cli
