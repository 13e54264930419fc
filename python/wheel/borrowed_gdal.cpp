// Asks wayfield/_gdal.py for the GDAL module, when a file first needs it.

#include <nanobind/nanobind.h>
#include <nanobind/stl/string.h>

#include <array>
#include <atomic>

#include "io/gis/module.hpp"

namespace wayfield::io {

// A lock of its own could deadlock with the GIL, so two threads may both ask. A failure is not
// kept, since the user of a notebook may install the extra and try again.
GdalModule borrowed_gdal(GdalUse use) {
  namespace nb = nanobind;
  static std::array<std::atomic<GdalEntry*>, 2> entries;
  std::atomic<GdalEntry*>& entry = entries[static_cast<std::size_t>(use)];
  if (entry == nullptr) {
    const nb::gil_scoped_acquire gil;
    const nb::object found =
        nb::module_::import_("wayfield._gdal")
            .attr("find")(WAYFIELD_GDAL_ENTRY, use == GdalUse::reading_features);
    if (nb::isinstance<nb::str>(found)) return {nullptr, nb::cast<std::string>(found)};
    entry = reinterpret_cast<GdalEntry*>(PyLong_AsVoidPtr(found.ptr()));
  }
  return {entry};
}

}  // namespace wayfield::io
