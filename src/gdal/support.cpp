#include "gdal/support.hpp"

#include <cpl_conv.h>
#include <cpl_string.h>
#include <cpl_vsi.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <new>

namespace wayfield::gdal {

Errors::Errors() { CPLPushErrorHandlerEx(collect, this); }
Errors::~Errors() { CPLPopErrorHandler(); }

void Errors::collect(CPLErr level, CPLErrorNum number, const char* message) {
  // GDAL aborts if this returns. It calls an error fatal when memory for its own needs runs out.
  if (level == CE_Fatal) throw std::bad_alloc();
  auto& errors = *static_cast<Errors*>(CPLGetErrorHandlerUserData());
  if (level == CE_Failure && number == CPLE_OutOfMemory) errors.out_of_memory_ = true;
  const bool cut_off = std::strstr(message, "IO error during reading") != nullptr;
  errors.cut_off_ = errors.cut_off_ || cut_off;
  if ((level >= CE_Failure || cut_off) && errors.first_.empty()) errors.first_ = message;
}

void Errors::fail(const std::string& problem) const {
  if (out_of_memory_) throw std::bad_alloc();
  const std::string detail = first_.substr(0, first_.find('\n'));
  throw Failure(detail.empty() ? problem : problem + " (GDAL: " + detail + ")");
}

void Errors::check(bool succeeded, const std::string& problem) const {
  if (!succeeded || !first_.empty()) fail(problem);
}

MemoryFolder::MemoryFolder()
    : folder_("/vsimem/wayfield-" + std::to_string(reinterpret_cast<std::uintptr_t>(this))) {
  VSIMkdir(folder_.c_str(), 0700);
}

MemoryFolder::~MemoryFolder() { VSIRmdirRecursive(folder_.c_str()); }

std::string MemoryFolder::content(const std::string& name) const {
  vsi_l_offset size = 0;
  const GByte* const bytes = VSIGetMemFileBuffer(path(name).c_str(), &size, FALSE);
  return {bytes, bytes + size};
}

std::vector<std::string> take_list(char** list) {
  const Owned<char**, CSLDestroy> owned(list);
  return {list, list + CSLCount(list)};
}

std::string bytes_of_file(const std::string& path) {
  const Errors errors;
  GByte* bytes = nullptr;
  vsi_l_offset size = 0;
  const bool whole = VSIIngestFile(nullptr, path.c_str(), &bytes, &size, -1) != 0;
  const Owned<GByte*, VSIFree> owned(bytes);
  errors.check(whole, "is cut off or damaged");
  return {bytes, bytes + size};
}

std::size_t megabytes_as_tree(std::string_view text) {
  const auto count = [&](char c) { return static_cast<std::size_t>(std::ranges::count(text, c)); };
  return (1024 * count('{') + 640 * count('[') + 96 * count(',')) >> 20;
}

std::string wkt_of(OGRSpatialReferenceH reference) {
  constexpr std::array<const char*, 2> kOptions = {"FORMAT=WKT2_2018", nullptr};
  char* text = nullptr;
  if (reference != nullptr) OSRExportToWktEx(reference, &text, kOptions.data());
  const Owned<char*, VSIFree> owned(text);
  return text != nullptr ? text : "";
}

}  // namespace wayfield::gdal
