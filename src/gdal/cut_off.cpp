#include "gdal/cut_off.hpp"

#include <cpl_conv.h>
#include <cpl_string.h>
#include <cpl_vsi.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "gdal/support.hpp"

namespace wayfield::gdal {
namespace {

double padded(double bytes) { return std::ceil(bytes / 4) * 4; }

/// The header of a classic netCDF file, whose library does not tell where the values lie.
class NetcdfHeader {
 public:
  explicit NetcdfHeader(VSILFILE* file) : file_(file) {}

  /// Where the last value ends; 0 for netCDF-4, whose library finds a cut itself.
  double needed_size() {
    constexpr double kMagic = 0x434446;  // "CDF"
    if (number(3) != kMagic) return 0;
    const double version = number(1);
    count_size_ = version == 5 ? 8 : 4;
    const double records = count();
    for_each_entry([&] { dimensions_.push_back(count()); });
    skip_attributes();
    double end = 0;
    double first_record_end = 0;
    std::vector<double> in_record;
    for_each_entry([&] {
      const auto [values, is_record] = shape();
      skip_attributes();
      const double bytes = values * value_size();
      count();  // Its size, which may have overflowed.
      double& last = is_record ? first_record_end : end;
      last = std::max(last, number(version == 1 ? 4 : 8) + bytes);
      if (is_record) in_record.push_back(bytes);
    });
    if (ended_) return kInfinity;
    const bool streamed = records == std::ldexp(1, 8 * count_size_) - 1;
    if (records == 0 || streamed) return end;
    double record = 0;
    for (const double bytes : in_record) record += in_record.size() == 1 ? bytes : padded(bytes);
    return std::max(end, first_record_end + (records - 1) * record);
  }

 private:
  double number(int bytes) {
    double value = 0;
    for (unsigned char byte = 0; bytes > 0; --bytes) {
      if (VSIFReadL(&byte, 1, 1, file_) != 1) ended_ = true;
      value = value * 256 + byte;
    }
    return value;
  }
  double count() { return number(count_size_); }
  double value_size() {
    constexpr std::array kSizes = {0, 1, 1, 2, 4, 4, 8, 1, 2, 4, 8, 8};
    const auto type = static_cast<std::size_t>(number(4));
    return type < kSizes.size() ? kSizes[type] : 0;
  }
  void skip(double bytes) {
    VSIFSeekL(file_, static_cast<vsi_l_offset>(std::min(padded(bytes), 0x1p60)), SEEK_CUR);
  }

  /// A list has a tag and a length, and each entry opens with its name.
  void for_each_entry(const std::function<void()>& read) {
    number(4);
    for (double left = count(); left > 0 && !ended_; --left) {
      skip(count());
      read();
    }
  }
  void skip_attributes() {
    for_each_entry([&] {
      const double size = value_size();
      skip(size * count());
    });
  }
  /// The values of a variable, and whether it has as many in each record.
  std::pair<double, bool> shape() {
    std::pair<double, bool> found{1, false};
    for (double left = count(); left > 0 && !ended_; --left) {
      const auto id = static_cast<std::size_t>(std::min(count(), 0x1p31));
      const double length = id < dimensions_.size() ? dimensions_[id] : 1;
      found = {found.first * std::max(length, 1.0), found.second || length == 0};
    }
    return found;
  }

  VSILFILE* file_;
  int count_size_ = 4;
  bool ended_ = false;
  std::vector<double> dimensions_;
};

double size_of_cells(GDALDatasetH raster) {
  if (GDALGetRasterCount(raster) == 0) return 0;
  return 1.0 * GDALGetDataTypeSizeBytes(GDALGetRasterDataType(GDALGetRasterBand(raster, 1))) *
         GDALGetRasterXSize(raster) * GDALGetRasterYSize(raster) * GDALGetRasterCount(raster);
}

double envi_number(GDALDatasetH raster, const char* key) {
  const char* const text = GDALGetMetadataItem(raster, key, "ENVI");
  return text != nullptr ? CPLAtof(text) : 0;
}

}  // namespace

bool is_cut_off(GDALDatasetH raster) {
  constexpr double kPcRasterHeader = 256;
  const std::string_view driver = driver_of(raster);
  if (driver != "netCDF" && driver != "ENVI" && driver != "PCRaster") return false;
  const std::vector<std::string> names = take_list(GDALGetFileList(raster));
  const Owned<VSILFILE*, VSIFCloseL> file(names.empty() ? nullptr
                                                        : VSIFOpenL(names[0].c_str(), "rb"));
  if (!file || envi_number(raster, "file_compression") != 0) return false;
  const double needed = driver == "netCDF" ? NetcdfHeader(file.get()).needed_size()
                        : driver == "ENVI"
                            ? envi_number(raster, "header_offset") + size_of_cells(raster)
                            : kPcRasterHeader + size_of_cells(raster);
  VSIFSeekL(file.get(), 0, SEEK_END);
  return static_cast<double>(VSIFTellL(file.get())) < needed;
}

}  // namespace wayfield::gdal
