#include "gdal/input.hpp"

#include <cpl_conv.h>
#include <cpl_minixml.h>
#include <cpl_string.h>
#include <cpl_vsi.h>

#include <filesystem>

#include "gdal/cut_off.hpp"
#include "gdal/local.hpp"

namespace wayfield::gdal {
namespace {

namespace fs = std::filesystem;

using Xml = Owned<CPLXMLNode*, CPLDestroyXMLNode>;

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
  std::error_code ignored;
  for (const fs::path& side :
       {fs::path(path).replace_extension(".prj"), fs::path(path).replace_extension(".PRJ"),
        fs::path(path + ".aux.xml")}) {
    if (side == path || !fs::is_regular_file(side, ignored)) continue;
    CPLCopyFile(memory_.path(side.filename()).c_str(), side.c_str());
    files_.insert(side);
  }
}

bool Input::is_raster() const {
  return GDALIdentifyDriverEx(path_.c_str(), GDAL_OF_RASTER, local_drivers().data(), nullptr) !=
         nullptr;
}

void Input::check_mosaic(const std::string& path) {
  GDALDriverH found = GDALIdentifyDriverEx(path.c_str(), GDAL_OF_RASTER, nullptr, nullptr);
  const std::string_view driver = found != nullptr ? GDALGetDriverShortName(found) : "";
  if (is_remote_driver(driver)) {
    throw Failure("reads from a server through " + fs::path(path).filename().string() +
                  ", and wayfield opens local files only. Save a copy with gdal_translate");
  }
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
  check_mosaic(path);
  // GDAL opens it in its own way later, and says then if it cannot. Raw bytes are a source too.
  const Errors errors;
  if (const Dataset source = open_local(path, GDAL_OF_RASTER)) {
    if (errors.cut_off() || is_cut_off(source.get())) errors.fail(subject + "which is cut off");
    note_files(source.get());
  }
}

void Input::note_files(GDALDatasetH dataset) {
  const CPLStringList names(GDALGetFileList(dataset));
  for (int i = 0; i < names.size(); ++i) {
    if (std::string file = file_behind(names[i]); !file.empty()) files_.insert(std::move(file));
  }
}

Dataset Input::open(unsigned kind) {
  if (kind == GDAL_OF_RASTER) {
    check_mosaic(path_);
    refuse_damaged_notes(path_);
  }
  const Errors errors;
  Dataset dataset = open_local(path_, kind);
  if (!dataset) {
    errors.fail(std::string("is cut off, damaged, or not a ") +
                (kind == GDAL_OF_RASTER ? "raster" : "file of points") + " that GDAL reads");
  }
  if (errors.cut_off() || is_cut_off(dataset.get())) errors.fail("is cut off or damaged");
  note_files(dataset.get());
  return dataset;
}

}  // namespace wayfield::gdal
