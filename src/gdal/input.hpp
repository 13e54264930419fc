#pragma once

#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "gdal/gather.hpp"
#include "gdal/support.hpp"

namespace wayfield::gdal {

/// A file to open, by a driver that reads local files. It must outlive what it opens.
class Input {
 public:
  explicit Input(const io::GisFile& file);

  [[nodiscard]] bool is_raster();
  [[nodiscard]] std::optional<std::pair<std::string, std::string>> only_table() const;
  /// `kind` is GDAL_OF_RASTER or GDAL_OF_VECTOR. Refuses a mosaic with a source that is not local.
  [[nodiscard]] Dataset open(unsigned kind);

  /// The files on disk that `open` has met.
  [[nodiscard]] std::vector<std::string> files() const { return {files_.begin(), files_.end()}; }
  /// What GDAL calls the raster that `open` has opened.
  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const TileFacts& tiles() const { return tiles_; }

 private:
  std::vector<std::string> rasters_in_archive();
  void enter_archive();
  void enter_vector_archive();
  void copy_side_files(const std::string& path);
  void check_mosaic(const std::string& path);
  void check_sources(const CPLXMLNode* node, const std::string& folder);
  void check_source(const std::string& name, const std::string& folder);
  void note_files(GDALDatasetH dataset);

  std::string copy_;
  MemoryFolder memory_;
  std::string path_;
  std::string archive_;  ///< GDAL's name for it, until its raster has been found.
  TileFacts tiles_;
  std::set<std::string> files_;
  std::set<std::string> sources_;  ///< Those of a mosaic that have been checked.
};

}  // namespace wayfield::gdal
