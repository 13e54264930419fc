#pragma once

#include <span>
#include <string>
#include <vector>

#include "flags/place_flags.hpp"
#include "output/answer_files.hpp"
#include "wayfield/places.hpp"

namespace wayfield::cli {

/// --places, which lists the places of a command whose own answer has no room for them.
/// The last three arguments must stay where they are.
void declare_place_table(FileFlags& files, const Flags& flags, const CoordsFlag& coords,
                         const std::vector<Place>& from, const std::vector<Place>& to);

/// The member `places` of a JSON object, after a comma. It is empty if it would say nothing.
[[nodiscard]] std::string places_json(std::span<const Place> places, const Grid& grid,
                                      bool snapped);

/// Both lists as one, for a picture. It is empty unless some place has a name or several cells.
[[nodiscard]] std::vector<Place> places_to_show(std::span<const Place> starts,
                                                std::span<const Place> goals);

}  // namespace wayfield::cli
