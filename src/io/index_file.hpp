#pragma once

#include "io/write/output_file.hpp"
#include "wayfield/index.hpp"

namespace wayfield::io {

/// `save_index` for a file that is already open, and that the caller commits.
void write_index(const Index& index, OutputFile& file);

}  // namespace wayfield::io
