#pragma once

#include "io/write/sink.hpp"
#include "wayfield/export.hpp"

namespace wayfield::io {

/// What `save_corners` writes, in one of the `kTableFormats`.
void write_corners(Sink& file, FileFormat format, const Field& field, const Work& work);

}  // namespace wayfield::io
