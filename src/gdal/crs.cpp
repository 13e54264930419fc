// Two methods of OGRSpatialReference stand in for C functions that GDAL 3.4 lacks. Neither is
// virtual or inline, so they do not depend on the layout of the class.

#include <cpl_conv.h>
#include <ogr_spatialref.h>

#include <cmath>
#include <filesystem>
#include <memory>

#include "gdal/parts.hpp"

namespace wayfield::gdal {
namespace {

/// Heights are not converted, so their datum only gets in the way.
Reference horizontal(const std::string& name) {
  Reference reference = reference_of(name);
  if (reference && OSRIsCompound(reference.get()) != 0) {
    OGRSpatialReference::FromHandle(reference.get())->StripVertical();
  }
  return reference;
}

/// `factor` multiplies the result.
Conversion conversion_between(const Reference& source, const Reference& target, double factor) {
  const Errors unheard;
  const std::shared_ptr<void> way(
      source && target ? OCTNewCoordinateTransformation(source.get(), target.get()) : nullptr,
      OCTDestroyCoordinateTransformation);
  if (!way) throw Failure("is not tied to the Earth. Name a coordinate system that is with `crs`");
  return [way, factor](std::span<Point> points) {
    const Errors off_the_map;
    for (auto& [x, y] : points) {
      if (OCTTransform(way.get(), 1, &x, &y, nullptr) == 0) x = y = kInfinity;
      x *= factor;
      y *= factor;
    }
  };
}

double height_unit_of(OGRSpatialReferenceH reference) {
  if (OSRIsCompound(reference) == 0) return 0;
  OGRAxisOrientation direction = OAO_Up;
  OSRGetAxis(reference, "VERT_CS", 0, &direction);
  const double metres = OSRGetTargetLinearUnits(reference, "VERT_CS", nullptr);
  return direction == OAO_Down ? -metres : metres;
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

std::optional<Crs> find_crs(const std::string& name) {
  const Reference owned = reference_of(name);
  OGRSpatialReferenceH reference = owned.get();
  if (reference == nullptr) return std::nullopt;
  Crs crs{.wkt = wkt_of(reference),
          .unit = OSRGetLinearUnits(reference, nullptr),
          .height_unit = height_unit_of(reference)};
  if (OSRIsGeographic(reference) != 0) {
    crs.kind = Crs::Kind::geographic;
    crs.unit = OSRGetAngularUnits(reference, nullptr);
  } else if (OSRIsProjected(reference) != 0) {
    crs.kind = Crs::Kind::projected;
  } else {
    return OSRIsLocal(reference) != 0 ? std::optional(crs) : std::nullopt;
  }
  crs.equator_radius = OSRGetSemiMajor(reference, nullptr);
  crs.flattening = 1 - OSRGetSemiMinor(reference, nullptr) / crs.equator_radius;
  return crs;
}

bool same_crs(const std::string& one, const std::string& other) {
  constexpr std::array<const char*, 3> kOptions = {
      "IGNORE_DATA_AXIS_TO_SRS_AXIS_MAPPING=YES", "CRITERION=EQUIVALENT_EXCEPT_AXIS_ORDER_GEOGCRS"};
  const Reference first = horizontal(one);
  const Reference second = horizontal(other);
  return first && second && OSRIsSameEx(first.get(), second.get(), kOptions.data()) != 0;
}

Conversion conversion(const std::string& from, const std::string& to) {
  return conversion_between(horizontal(from), horizontal(to), 1);
}

Conversion unprojection(const std::string& crs) {
  const Reference flat = horizontal(crs);
  const Reference globe(flat ? OSRCloneGeogCS(flat.get()) : nullptr);
  if (globe) OSRSetAxisMappingStrategy(globe.get(), OAMS_TRADITIONAL_GIS_ORDER);
  return conversion_between(flat, globe, globe ? OSRGetAngularUnits(globe.get(), nullptr) : 1);
}

}  // namespace wayfield::gdal
