#include "gdal/input.hpp"

#include <cpl_conv.h>
#include <cpl_minixml.h>
#include <cpl_string.h>
#include <cpl_vsi.h>
#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>

#include "gdal/cut_off.hpp"
#include "gdal/local.hpp"

namespace wayfield::gdal {
namespace {

namespace fs = std::filesystem;

Dataset open_local(const std::string& path, unsigned kind) {
  return Dataset(
      GDALOpenEx(path.c_str(), kind | GDAL_OF_READONLY, local_drivers().data(), nullptr, nullptr));
}

/// GDAL would pass over it, and with it perhaps the raster's place and its nodata value.
void refuse_damaged_notes(const std::string& raster) {
  const std::string notes = raster + ".aux.xml";
  const Errors errors;
  VSIStatBufL status;
  if (VSIStatL(notes.c_str(), &status) != 0 || status.st_size == 0) return;
  if (VSI_ISREG(status.st_mode) && Xml(CPLParseXMLFile(notes.c_str()))) return;
  errors.fail("its " + fs::path(notes).filename().string() + " is cut off or damaged");
}

/// The netCDF library makes HDF5 fail on purpose, and silences it only on the first thread.
void silence_hdf5() {
  using SetPrinter = int(std::int64_t stack, void* printer, void* data);
  if (void* const set = dlsym(RTLD_DEFAULT, "H5Eset_auto2")) {
    reinterpret_cast<SetPrinter*>(set)(0, nullptr, nullptr);
  }
}

/// Of the files and folders at every depth of an archive. An empty name has none.
std::vector<std::string> paths_in(const std::string& archive) {
  if (archive.empty()) return {};
  std::vector<std::string> paths = take_list(VSIReadDirRecursive(archive.c_str()));
  for (std::string& path : paths) path.insert(0, archive + "/");
  return paths;
}

}  // namespace

Input::Input(const io::GisFile& file) : path_(file.path) {
  const fs::path path = file.path;
  if (file.content) {
    path_ = memory_.path(path.filename().string());
    if (file.is_brief) copy_ = *file.content;
    char* const bytes = file.is_brief ? copy_.data() : const_cast<char*>(file.content->data());
    VSIFCloseL(VSIFileFromMemBuffer(path_.c_str(), reinterpret_cast<GByte*>(bytes),
                                    file.content->size(), FALSE));
    if (path.is_absolute()) copy_side_files(file.path);
  } else if (EQUAL(path.extension().c_str(), ".zip")) {
    archive_ = "/vsizip/" + path_;
    // GDAL's drivers for features know their own archives, such as huts.shp.zip.
    if (!path.stem().has_extension()) path_ = archive_;
  } else if (EQUAL(path.extension().c_str(), ".tar") || EQUAL(path.extension().c_str(), ".tgz") ||
             EQUAL(path.stem().extension().c_str(), ".tar")) {
    archive_ = "/vsitar/" + path_;
  } else if (EQUAL(path.extension().c_str(), ".gz")) {
    path_ = "/vsigzip/" + path_;
  }
}

/// Side files, a mosaic's tiles, and previews that have no place do not count.
std::vector<std::string> Input::rasters_in_archive() {
  const Errors unheard;
  std::vector<std::string> rasters;
  std::set<std::string> parts;
  std::set<std::string> unplaced;
  for (const std::string& path : paths_in(archive_)) {
    if (path.ends_with('/') || parts.contains(path)) continue;
    check_mosaic(path);
    const Dataset raster = open_local(path, GDAL_OF_RASTER);
    if (!raster) continue;
    rasters.push_back(path);
    for (const std::string& file : take_list(GDALGetFileList(raster.get()))) {
      if (file != path) parts.insert(file);
    }
    std::array<double, 6> transform{};
    if (GDALGetGeoTransform(raster.get(), transform.data()) != CE_None) unplaced.insert(path);
  }
  std::erase_if(rasters, [&](const std::string& path) { return parts.contains(path); });
  const auto is_unplaced = [&](const std::string& path) { return unplaced.contains(path); };
  if (!std::ranges::all_of(rasters, is_unplaced)) std::erase_if(rasters, is_unplaced);
  return rasters;
}

std::optional<std::pair<std::string, std::string>> Input::only_table() const {
  const Errors unheard;
  std::vector<std::string> members;
  for (const std::string& path : paths_in(archive_)) {
    // macOS adds a hidden file for each.
    if (!path.ends_with('/') && fs::path(path).filename().c_str()[0] != '.')
      members.push_back(path);
  }
  const bool is_gzip = path_.starts_with("/vsigzip/");
  if (!is_gzip && members.size() != 1) return std::nullopt;
  const fs::path name = is_gzip ? fs::path(path_).stem() : fs::path(members[0]).filename();
  for (const char* extension : {".csv", ".tsv", ".txt", ".xyz"}) {
    if (!EQUAL(name.extension().c_str(), extension)) continue;
    return std::pair{name.string(), bytes_of_file(is_gzip ? path_ : members[0])};
  }
  return std::nullopt;
}

void Input::enter_archive() {
  const std::vector<std::string> rasters = rasters_in_archive();
  if (rasters.size() > 1) {
    const auto member = [&](std::size_t i) { return rasters[i].substr(archive_.size() + 1); };
    throw Failure("holds " + std::to_string(rasters.size()) + " rasters, such as '" + member(0) +
                  "' and '" + member(1) +
                  "'. Unpack it and name one, or join its tiles with gdalbuildvrt");
  }
  if (!rasters.empty()) path_ = rasters[0];
  archive_.clear();
}

/// GDAL itself finds only shapefiles, and only at the top of a .zip.
void Input::enter_vector_archive() {
  const Errors unheard;
  std::set<std::string> files;  // A folder of shapefiles is one file with several layers.
  for (const fs::path path : paths_in(archive_)) {
    if (path.filename().c_str()[0] == '.') continue;  // macOS adds a hidden file for each.
    const auto is = [&](const char* extension) {
      return EQUAL(path.extension().c_str(), extension);
    };
    if (is(".shp") || is(".gdbtable")) files.insert(path.parent_path());
    if (std::ranges::any_of(std::array{".gpkg", ".geojson", ".kml", ".gpx", ".fgb"}, is)) {
      files.insert(path);
    }
  }
  if (files.size() > 1) throw Failure("holds several files of features. Unpack it and name one");
  if (!files.empty()) path_ = *files.begin();
}

void Input::copy_side_files(const std::string& path) {
  for (const fs::path& side :
       {fs::path(path).replace_extension(".prj"), fs::path(path).replace_extension(".PRJ"),
        fs::path(path + ".aux.xml")}) {
    VSIStatBufL status;
    if (side == path || VSIStatL(side.c_str(), &status) != 0 || !VSI_ISREG(status.st_mode))
      continue;
    CPLCopyFile(memory_.path(side.filename()).c_str(), side.c_str());
    files_.insert(file_behind(side));
  }
}

bool Input::is_raster() {
  if (!archive_.empty()) enter_archive();
  GDALDriverH driver =
      GDALIdentifyDriverEx(path_.c_str(), GDAL_OF_RASTER, local_drivers().data(), nullptr);
  if (driver == nullptr || !EQUAL(GDALGetDriverShortName(driver), "GPKG")) return driver != nullptr;
  const Errors unheard;  // A GeoPackage may hold only features.
  return open_local(path_, GDAL_OF_RASTER) != nullptr;
}

void Input::check_mosaic(const std::string& path) {
  GDALDriverH found = GDALIdentifyDriverEx(path.c_str(), GDAL_OF_RASTER, nullptr, nullptr);
  const std::string_view driver = found != nullptr ? GDALGetDriverShortName(found) : "";
  if (is_remote_driver(driver)) {
    throw Failure("reads from a server through " + fs::path(path).filename().string() +
                  ", and wayfield opens local files only. Save a copy with gdal_translate");
  }
  if (driver == "netCDF") silence_hdf5();
  if (driver != "VRT") return;
  check_sources(Xml(CPLParseXMLFile(path.c_str())).get(), fs::path(path).parent_path());
}

void Input::check_sources(const CPLXMLNode* node, const std::string& folder) {
  for (; node != nullptr; node = node->psNext) {
    if (node->eType != CXT_Element && node->eType != CXT_Attribute) continue;
    const std::string value = CPLGetXMLValue(node, nullptr, "");
    if (EQUAL(node->pszValue, "PixelFunctionLanguage") && !EQUAL(value.c_str(), "C")) {
      throw Failure("holds a program, and wayfield runs none. Save its cells with gdal_translate");
    }
    tiles_.warped = tiles_.warped || EQUAL(node->pszValue, "GDALWarpOptions");
    for (const char* change : {"ScaleRatio", "Exponent", "LUT", "PixelFunctionType"}) {
      tiles_.recomputed = tiles_.recomputed || EQUAL(node->pszValue, change);
    }
    if (EQUAL(node->pszValue, "SourceFilename") || EQUAL(node->pszValue, "SourceDataset")) {
      const bool relative = CPLTestBool(CPLGetXMLValue(node, "relativeToVRT", "0"));
      check_source(value, relative ? folder : "");
    } else {
      check_sources(node->psChild, folder);
    }
  }
}

void Input::check_source(const std::string& name, const std::string& folder) {
  const std::string subject = "has the source '" + name + "', ";
  if (is_address(name)) {
    throw Failure(subject + "and wayfield opens local files only. Download it first");
  }
  const std::string file = file_behind(name, folder);
  if (file.empty()) throw Failure(subject + "which is missing");
  files_.insert(file);
  const fs::path whole_name = (fs::path(folder) / name).lexically_normal();
  const bool packed = is_in_archive(whole_name.string());
  const std::string path = packed ? (fs::path(folder) / name).string() : file;
  std::error_code ignored;
  if (!sources_.insert(packed ? whole_name : fs::canonical(file, ignored)).second) return;
  const TileFacts earlier_tiles = tiles_;
  check_mosaic(path);
  // GDAL opens it in its own way later, and says then if it cannot. Raw bytes are a source too.
  const Errors errors;
  if (const Dataset source = open_local(path, GDAL_OF_RASTER)) {
    if (errors.cut_off() || is_cut_off(source.get())) errors.fail(subject + "which is cut off");
    note_files(source.get());
    if (GDALGetRasterCount(source.get()) == 0) return;
    tiles_.add(GDALGetRasterBand(source.get(), 1), earlier_tiles);
  }
}

void Input::note_files(GDALDatasetH dataset) {
  for (const std::string& name : take_list(GDALGetFileList(dataset))) {
    if (std::string file = file_behind(name); !file.empty()) files_.insert(std::move(file));
  }
}

Dataset Input::open(unsigned kind) {
  if (kind == GDAL_OF_RASTER) {
    if (!archive_.empty()) enter_archive();
    check_mosaic(path_);
    refuse_damaged_notes(path_);
  } else if (!archive_.empty()) {
    enter_vector_archive();
  }
  const Errors errors;
  Dataset dataset = open_local(path_, kind);
  if (!dataset) {
    errors.fail(std::string("is cut off, damaged, or not a ") +
                (kind == GDAL_OF_RASTER ? "raster" : "file of features") + " that GDAL reads");
  }
  if (errors.cut_off() || is_cut_off(dataset.get())) errors.fail("is cut off or damaged");
  note_files(dataset.get());
  return dataset;
}

}  // namespace wayfield::gdal
