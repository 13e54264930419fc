#pragma once

// What counts as a local file.

#include <string>
#include <string_view>
#include <vector>

namespace wayfield::gdal {

/// The drivers that read only local files, as a list that ends in null.
[[nodiscard]] std::vector<const char*> local_drivers();
[[nodiscard]] bool is_remote_driver(std::string_view driver);

[[nodiscard]] bool is_in_archive(std::string_view name);
/// Whether GDAL would look for this name anywhere but on disk, or in an archive there.
[[nodiscard]] bool is_address(std::string_view name);

/// The file or folder on disk that a name of GDAL's stands for, such as dem.nc for
/// NETCDF:"dem.nc":z and dem.zip for /vsizip/dem.zip/dem.tif. It is looked for in `folder`. Empty
/// if there is none.
[[nodiscard]] std::string file_behind(const std::string& name, const std::string& folder = "");

}  // namespace wayfield::gdal
