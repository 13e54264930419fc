#pragma once

// The small things that every use of GDAL's C interface needs. The module keeps to that interface,
// since in the Python wheel it runs on later versions of GDAL than it was compiled for.

#include <cpl_minixml.h>
#include <gdal.h>
#include <ogr_api.h>
#include <ogr_srs_api.h>

#include <array>
#include <memory>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#include "io/gis/gdal.hpp"

namespace wayfield::gdal {

/// What went wrong, in words that follow a file's name.
class Failure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

template <auto release>
struct Releaser {
  void operator()(auto* handle) const { release(handle); }
};
template <class Handle, auto release>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Releaser<release>>;

using Dataset = Owned<GDALDatasetH, GDALClose>;
using Feature = Owned<OGRFeatureH, OGR_F_Destroy>;
using Reference = Owned<OGRSpatialReferenceH, OSRRelease>;
using Xml = Owned<CPLXMLNode*, CPLDestroyXMLNode>;

/// Collects GDAL's errors on this thread while it lives, and keeps them off the terminal. GDAL
/// often reports one and goes on, so a call's own result is not enough.
class Errors {
 public:
  Errors();
  ~Errors();
  Errors(const Errors&) = delete;
  Errors& operator=(const Errors&) = delete;

  /// Throws `Failure` with the problem and GDAL's first error, or else `std::bad_alloc`.
  [[noreturn]] void fail(const std::string& problem) const;
  /// Fails if there was an error, or if not `succeeded`.
  void check(bool succeeded, const std::string& problem) const;
  [[nodiscard]] bool any() const { return !first_.empty(); }
  /// Whether some part of a file was missing, which GDAL may only warn of.
  [[nodiscard]] bool cut_off() const { return cut_off_; }

 private:
  static void CPL_STDCALL collect(CPLErr level, CPLErrorNum number, const char* message);

  std::string first_;
  bool cut_off_ = false;
  bool out_of_memory_ = false;
};

/// A folder in GDAL's memory, which goes with its files.
class MemoryFolder {
 public:
  MemoryFolder();
  ~MemoryFolder();
  MemoryFolder(const MemoryFolder&) = delete;
  MemoryFolder& operator=(const MemoryFolder&) = delete;

  [[nodiscard]] std::string path(const std::string& name) const { return folder_ + "/" + name; }
  [[nodiscard]] std::string content(const std::string& name) const;

 private:
  std::string folder_;
};

[[nodiscard]] inline std::string_view driver_of(GDALDatasetH dataset) {
  return GDALGetDriverShortName(GDALGetDatasetDriver(dataset));
}

/// Copies a list of texts that GDAL has handed over, and frees it. Null is an empty one.
[[nodiscard]] std::vector<std::string> take_list(char** list);

/// Null if GDAL does not know it.
[[nodiscard]] Reference reference_of(const std::string& name);
/// Empty for null.
[[nodiscard]] std::string wkt_of(OGRSpatialReferenceH reference);

[[nodiscard]] inline std::array<double, 6> geotransform_of(const Frame& frame) {
  return {frame.origin.x, frame.column.x, frame.row.x, frame.origin.y, frame.column.y, frame.row.y};
}

/// GDAL may build a tree of all of a JSON text, and aborts if memory runs out in the midst of it.
[[nodiscard]] std::size_t megabytes_as_tree(std::string_view text);

/// Of a file that may be in an archive.
[[nodiscard]] std::string bytes_of_file(const std::string& path);

}  // namespace wayfield::gdal
