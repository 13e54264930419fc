#include <cpl_conv.h>
#include <ogr_spatialref.h>

#include <cmath>
#include <filesystem>

#include "gdal/parts.hpp"

namespace wayfield::gdal {
namespace {

using Transformation = Owned<OGRCoordinateTransformationH, OCTDestroyCoordinateTransformation>;

bool is_web_mercator(OGRSpatialReferenceH reference) {
  char* text = nullptr;
  OSRExportToProj4(reference, &text);
  const Owned<char*, VSIFree> owned(text);
  const std::string_view words = text != nullptr ? text : "";
  const auto has = [&](std::string_view part) { return words.find(part) != words.npos; };
  const auto is_usual = [&](const char* parameter, double value) {
    return OSRGetProjParm(reference, parameter, value, nullptr) == value;
  };
  return (has("+proj=webmerc") ||
          (has("+proj=merc") && (has("+a=6378137 +b=6378137") || has("+R=6378137")))) &&
         is_usual(SRS_PP_STANDARD_PARALLEL_1, 0) && is_usual(SRS_PP_SCALE_FACTOR, 1) &&
         is_usual(SRS_PP_FALSE_NORTHING, 0);
}

/// Heights are not converted, so their datum only gets in the way.
Reference horizontal(const std::string& name) {
  Reference reference = reference_of(name);
  if (reference && OSRIsCompound(reference.get()) != 0) {
    OGRSpatialReference::FromHandle(reference.get())->StripVertical();
  }
  return reference;
}

}  // namespace

Reference reference_of(const std::string& name) {
  std::error_code ignored;
  const std::array<const char*, 3> limits = {
      "ALLOW_NETWORK_ACCESS=NO",
      std::filesystem::is_regular_file(name, ignored) ? nullptr : "ALLOW_FILE_ACCESS=NO", nullptr};
  Reference reference(OSRNewSpatialReference(nullptr));
  if (OGRSpatialReference::FromHandle(reference.get())
          ->SetFromUserInput(name.c_str(), limits.data()) != OGRERR_NONE) {
    return nullptr;
  }
  OSRSetAxisMappingStrategy(reference.get(), OAMS_TRADITIONAL_GIS_ORDER);
  return reference;
}

std::optional<io::Crs> find_crs(const std::string& name) {
  constexpr double kWgs84Flattening = 1 / 298.257223563;
  const Reference owned = reference_of(name);
  OGRSpatialReferenceH reference = owned.get();
  if (reference == nullptr) return std::nullopt;
  io::Crs crs{.wkt = wkt_of(reference), .unit = OSRGetLinearUnits(reference, nullptr)};
  if (OSRIsGeographic(reference) != 0) {
    crs.kind = io::Crs::Kind::geographic;
    crs.unit = OSRGetAngularUnits(reference, nullptr);
    crs.equator_radius = OSRGetSemiMajor(reference, nullptr);
    crs.flattening = 1 - OSRGetSemiMinor(reference, nullptr) / crs.equator_radius;
  } else if (OSRIsProjected(reference) == 0 && OSRIsLocal(reference) == 0) {
    return std::nullopt;
  } else if (is_web_mercator(reference)) {
    crs.kind = io::Crs::Kind::web_mercator;
    crs.equator_radius = OSRGetSemiMajor(reference, nullptr);
    crs.flattening = kWgs84Flattening;  // It projects as a sphere, but its latitudes are WGS 84's.
  }
  return crs;
}

bool same_crs(const std::string& one, const std::string& other) {
  constexpr std::array<const char*, 3> kOptions = {
      "IGNORE_DATA_AXIS_TO_SRS_AXIS_MAPPING=YES", "CRITERION=EQUIVALENT_EXCEPT_AXIS_ORDER_GEOGCRS"};
  const Reference first = horizontal(one);
  const Reference second = horizontal(other);
  return first && second && OSRIsSameEx(first.get(), second.get(), kOptions.data()) != 0;
}

double scale_at(const std::string& crs, Point point) {
  constexpr double kMetres = 100;
  const Errors unheard;
  const Reference flat = horizontal(crs);
  if (!flat || OSRIsProjected(flat.get()) == 0) return 1;
  const Reference globe(OSRCloneGeogCS(flat.get()));
  if (!globe) return 1;
  OSRSetAxisMappingStrategy(globe.get(), OAMS_TRADITIONAL_GIS_ORDER);
  const Transformation way(OCTNewCoordinateTransformation(flat.get(), globe.get()));
  const double step = kMetres / OSRGetLinearUnits(flat.get(), nullptr);
  std::array x = {point.x, point.x + step, point.x};
  std::array y = {point.y, point.y, point.y + step};
  if (!way || OCTTransform(way.get(), 3, x.data(), y.data(), nullptr) == 0) return 1;

  const double radians = OSRGetAngularUnits(globe.get(), nullptr);
  const auto scale_to = [&](std::size_t i) {  // By the chord on a sphere: true to within 1%.
    const double east = std::sin((x[i] - x[0]) * radians / 2);
    const double north = std::sin((y[i] - y[0]) * radians / 2);
    const double narrowing = std::cos(y[0] * radians) * std::cos(y[i] * radians);
    return kMetres / (2 * OSRGetSemiMajor(globe.get(), nullptr) *
                      std::sqrt(north * north + narrowing * east * east));
  };
  const double worse =
      std::abs(scale_to(1) - 1) > std::abs(scale_to(2) - 1) ? scale_to(1) : scale_to(2);
  return std::isfinite(worse) ? worse : 1;
}

void transform(const std::string& from, const std::string& to, std::span<Point> points) {
  const Errors errors;
  const Reference source = horizontal(from);
  const Reference target = horizontal(to);
  const Transformation way(
      source && target ? OCTNewCoordinateTransformation(source.get(), target.get()) : nullptr);
  if (!way) throw Failure("is not tied to the Earth. Name one that is with `crs`");
  for (Point& point : points) {
    if (OCTTransform(way.get(), 1, &point.x, &point.y, nullptr) == 0) {
      point = {kInfinity, kInfinity};
    }
  }
}

}  // namespace wayfield::gdal
