#pragma once

#include <string>
#include <string_view>

#include "io/gis/gdal.hpp"
#include "io/source.hpp"

namespace wayfield::io {

/// The Python wheel reads features with one copy of GDAL, and does all else with another.
enum class GdalUse : bool { general, reading_features };

/// The module's entry, or else why it cannot be used.
struct GdalModule {
  GdalEntry* entry = nullptr;
  std::string problem{};
};

/// Only the Python wheel calls this, and python/wheel defines it.
[[nodiscard]] GdalModule borrowed_gdal(GdalUse use);

/// Loads the module if it can.
[[nodiscard]] bool has_gdal();

/// Runs `job` with GDAL, cut off from the network. Nothing that GDAL opened may outlive it.
/// Throws `Error` as "subject: problem" if GDAL fails, or is missing.
void with_gdal(std::string_view subject, const GdalJob& job, GdalUse use = GdalUse::general);

/// Throws as `with_gdal` does if GDAL is missing.
void require_gdal(std::string_view subject);

/// A regular file by its path, and any other source by its content.
[[nodiscard]] GisFile gis_file(Source& source);

}  // namespace wayfield::io
