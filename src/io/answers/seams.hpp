#pragma once

#include <span>
#include <vector>

#include "wayfield/measures.hpp"

namespace wayfield::io {

/// A coordinate that comes round again, from `high` to `low`.
struct Seam {
  double Vertex::* axis;
  double low;
  double high;
};

/// Draws on to a vertex. At each seam on the way the line ends, and a new one begins opposite.
void draw_to(Vertex to, std::span<const Seam> seams, std::vector<Track>& lines);

}  // namespace wayfield::io
