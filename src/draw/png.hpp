#pragma once

#include <string>

#include "draw/canvas.hpp"
#include "io/write/output_file.hpp"

namespace wayfield::draw {

/// Throws `Error`, naming the file and the package, in a build without libpng.
void require_png(const std::string& path);
void write_png(io::OutputFile& file, const Canvas& canvas);

}  // namespace wayfield::draw
