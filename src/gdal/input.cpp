#include "gdal/input.hpp"

#include <cpl_conv.h>
#include <cpl_minixml.h>
#include <cpl_string.h>
#include <cpl_vsi.h>

#include <algorithm>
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

std::vector<const char*> local_drivers() {
  std::vector<const char*> names;
  for (int i = 0; i < GDALGetDriverCount(); ++i) {
    const char* const name = GDALGetDriverShortName(GDALGetDriver(i));
    if (std::ranges::count(kRemoteDrivers, name) == 0) names.push_back(name);
  }
  names.push_back(nullptr);
  return names;
}

std::string_view raster_driver(const std::string& path) {
  GDALDriverH driver = GDALIdentifyDriverEx(path.c_str(), GDAL_OF_RASTER, nullptr, nullptr);
  return driver != nullptr ? GDALGetDriverShortName(driver) : "";
}

bool is_address(std::string_view name) {
  if (name.find("://") != name.npos) return true;
  for (std::size_t at = 0; (at = name.find("/vsi", at)) != name.npos; ++at) {
    const std::string_view rest = name.substr(at);
    const bool opens_name = at == 0 || std::string_view("/{\":,").find(name[at - 1]) != name.npos;
    if (opens_name && !rest.starts_with("/vsizip/") && !rest.starts_with("/vsigzip/") &&
        !rest.starts_with("/vsitar/")) {
      return true;
    }
  }
  return false;
}

bool is_file(const std::string& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

}  // namespace

Input::Input(const io::GisFile& file) : path_(file.path) {
  const fs::path path = file.path;
  if (file.content) {
    path_ = memory_.path(path.filename().string());
    auto* const bytes = reinterpret_cast<GByte*>(const_cast<char*>(file.content->data()));
    VSIFCloseL(VSIFileFromMemBuffer(path_.c_str(), bytes, file.content->size(), FALSE));
    if (path.is_absolute()) copy_side_files(file.path);
  } else if (EQUAL(path.extension().c_str(), ".gz")) {
    path_ = "/vsigzip/" + path_;
  } else if (EQUAL(path.extension().c_str(), ".zip") && !path.stem().has_extension()) {
    path_ = "/vsizip/" + path_;
  }
}

void Input::copy_side_files(const std::string& path) {
  for (const fs::path& side :
       {fs::path(path).replace_extension(".prj"), fs::path(path).replace_extension(".PRJ"),
        fs::path(path + ".aux.xml")}) {
    if (side == path || !is_file(side)) continue;
    CPLCopyFile(memory_.path(side.filename()).c_str(), side.c_str());
    files_.insert(side);
  }
}

bool Input::is_raster() const {
  return GDALIdentifyDriverEx(path_.c_str(), GDAL_OF_RASTER, local_drivers().data(), nullptr) !=
         nullptr;
}

void Input::check_mosaic(const std::string& path) {
  const std::string_view driver = raster_driver(path);
  if (std::ranges::count(kRemoteDrivers, driver) > 0) {
    throw Failure("reads from a server through " + fs::path(path).filename().string() +
                  ", and wayfield opens local files only. Save a copy with gdal_translate");
  }
  if (driver != "VRT") return;
  const Owned<CPLXMLNode*, CPLDestroyXMLNode> tree(CPLParseXMLFile(path.c_str()));
  check_sources(tree.get(), fs::path(path).parent_path());
}

void Input::check_sources(const CPLXMLNode* node, const std::string& folder) {
  for (; node != nullptr; node = node->psNext) {
    if (node->eType != CXT_Element) continue;
    if (!EQUAL(node->pszValue, "SourceFilename") && !EQUAL(node->pszValue, "SourceDataset")) {
      check_sources(node->psChild, folder);
      continue;
    }
    const std::string name = CPLGetXMLValue(node, nullptr, "");
    if (is_address(name)) {
      throw Failure("has the source '" + name +
                    "', and wayfield opens local files only. Download it first");
    }
    const bool relative = CPLTestBool(CPLGetXMLValue(node, "relativeToVRT", "0"));
    const fs::path path = relative ? fs::path(folder) / name : fs::path(name);
    if (is_file(path)) {
      std::error_code ignored;
      if (files_.insert(fs::canonical(path, ignored)).second) check_mosaic(path);
    } else if (name.find(':') == name.npos && !path.string().starts_with("/vsi")) {
      // Otherwise it is a part of a file or of an archive, which GDAL looks for.
      throw Failure("has the source '" + name + "', which is missing");
    }
  }
}

Dataset Input::open(unsigned kind) {
  if (kind == GDAL_OF_RASTER) check_mosaic(path_);
  const Errors errors;
  Dataset dataset(
      GDALOpenEx(path_.c_str(), kind | GDAL_OF_READONLY, local_drivers().data(), nullptr, nullptr));
  if (!dataset) {
    errors.fail(std::string("is cut off, damaged, or not a ") +
                (kind == GDAL_OF_RASTER ? "raster" : "file of points") + " that GDAL reads");
  }
  if (errors.cut_off()) errors.fail("is cut off or damaged");
  const CPLStringList names(GDALGetFileList(dataset.get()));
  for (int i = 0; i < names.size(); ++i) {
    if (is_file(names[i])) files_.insert(names[i]);
  }
  return dataset;
}

}  // namespace wayfield::gdal
