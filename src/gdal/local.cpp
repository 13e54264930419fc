#include "gdal/local.hpp"

#include <gdal.h>

#include <algorithm>
#include <array>
#include <filesystem>

namespace wayfield::gdal {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

/// Those of servers and databases, and those whose files are only lists of other datasets.
constexpr std::array kRemoteDrivers = {
    "AmigoCloud"sv, "CSW"sv,    "Carto"sv,         "DAAS"sv,       "EEDA"sv,
    "EEDAI"sv,      "GMLAS"sv,  "Elasticsearch"sv, "GPSBabel"sv,   "GTI"sv,
    "HTTP"sv,       "MySQL"sv,  "MSSQLSpatial"sv,  "NGW"sv,        "OAPIF"sv,
    "ODBC"sv,       "OGCAPI"sv, "OGR_OGDI"sv,      "OGR_VRT"sv,    "PLMOSAIC"sv,
    "PLSCENES"sv,   "STACIT"sv, "PostGISRaster"sv, "PostgreSQL"sv, "STACTA"sv,
    "WCS"sv,        "WFS"sv,    "WMS"sv,           "WMTS"sv,       "KMLSUPEROVERLAY"sv};

constexpr std::array kArchives = {"/vsizip/"sv, "/vsigzip/"sv, "/vsitar/"sv};

std::string archive_behind(std::string name) {
  while (is_in_archive(name)) name.erase(0, name.find('/', 1) + 1);
  std::erase_if(name, [](char c) { return c == '{' || c == '}'; });
  std::error_code ignored;
  for (fs::path path = name; path.has_relative_path(); path = path.parent_path()) {
    if (fs::is_regular_file(path, ignored)) return path;
  }
  return "";
}

}  // namespace

bool is_remote_driver(std::string_view driver) {
  return std::ranges::count(kRemoteDrivers, driver) > 0;
}

std::vector<const char*> local_drivers() {
  std::vector<const char*> names;
  for (int i = 0; i < GDALGetDriverCount(); ++i) {
    const char* const name = GDALGetDriverShortName(GDALGetDriver(i));
    if (!is_remote_driver(name)) names.push_back(name);
  }
  names.push_back(nullptr);
  return names;
}

bool is_in_archive(std::string_view name) {
  return std::ranges::any_of(kArchives, [&](auto prefix) { return name.starts_with(prefix); });
}

bool is_address(std::string_view name) {
  if (STARTS_WITH_CI(std::string(name).c_str(), "MEM:")) return true;  // Any of this memory.
  // HDF5:"dem.h5"://height is local, so only a scheme's letters count.
  for (std::size_t at = 0; (at = name.find("://", at)) != name.npos; ++at) {
    if (at == 0 || name[at - 1] != '"') return true;
  }
  for (std::size_t at = 0; (at = name.find("/vsi", at)) != name.npos; ++at) {
    const bool opens_name = at == 0 || "/{\":,"sv.find(name[at - 1]) != name.npos;
    if (opens_name && !is_in_archive(name.substr(at))) return true;
  }
  return false;
}

std::string file_behind(const std::string& name, const std::string& folder) {
  if (is_in_archive(name)) return archive_behind(name);
  std::error_code ignored;
  const fs::path path = fs::path(folder) / name;
  // Not a pipe or a device, which may never end.
  if (fs::is_regular_file(path, ignored) || fs::is_directory(path, ignored)) return path;
  if (is_in_archive(path.string())) return archive_behind(path);
  // A driver's name comes first, and the file is among the words that follow it.
  for (std::size_t at = name.find(':'); at != name.npos; at = name.find(':', at + 1)) {
    const bool quoted = name[at + 1] == '"';
    const std::size_t first = at + (quoted ? 2 : 1);
    const std::string word = name.substr(first, name.find(quoted ? '"' : ':', first) - first);
    if (word.empty() || word.find(':') != word.npos) continue;
    if (std::string file = file_behind(word, folder); !file.empty()) return file;
  }
  return "";
}

}  // namespace wayfield::gdal
