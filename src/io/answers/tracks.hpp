#pragma once

#include <vector>

#include "wayfield/measures.hpp"

namespace wayfield::io {

/// `lonlat_tracks_of`, but not cut at 180 degrees. Each segment goes the short way round.
[[nodiscard]] std::vector<Track> tracks_on_earth(const Route& route, MapView map);

}  // namespace wayfield::io
