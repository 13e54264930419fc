#pragma once

#include "io/write/sink.hpp"
#include "wayfield/index.hpp"

namespace wayfield::io {

/// `save_index` for a file that is already open, and that the caller commits.
void write_index(const Index& index, Sink& file);

}  // namespace wayfield::io
