#pragma once

#include <map>
#include <string>
#include <utility>

#include "gdal/support.hpp"

namespace wayfield::gdal {

/// Where no tile covers a VRT that has no nodata value, GDAL gives 0. To tell those gaps from real
/// zeros, this opens a copy of the VRT in which they are NaN.
class MosaicGaps {
 public:
  MosaicGaps(std::string path, int band) : path_(std::move(path)), band_(band) {}

  /// The copy's band, made when first asked for. Null if the VRT marks its gaps itself.
  [[nodiscard]] GDALRasterBandH band();

 private:
  /// The name of the copy in memory.
  std::string copy_of(const std::string& path);
  void mark_gaps(CPLXMLNode* band, CPLXMLNode* root, const std::string& folder);
  /// Points a source that is a VRT too, and whose name is under `key`, at a copy of that.
  void use_copy(CPLXMLNode* source, const std::string& key, const std::string& folder);

  std::string path_;
  int band_;
  bool has_gaps_ = false;
  MemoryFolder memory_;
  std::map<std::string, std::string> copies_;
  Dataset dataset_;
};

}  // namespace wayfield::gdal
