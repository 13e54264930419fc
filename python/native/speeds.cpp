// These are for a grid that is still being made, which no other thread can see.

#include "arrays.hpp"
#include "module.hpp"
#include "wayfield/rasters.hpp"

namespace wayfield::python {
namespace {

void apply_paces_to(SharedGrid& shared, const Table<double>& paces) {
  Layers layers = std::move(shared.edit()).layers();
  apply_paces(layers, {paces.data(), paces.size()});
  shared.edit() = Grid(std::move(layers));
}

/// Its costs are paces already.
void restore_timed(SharedGrid& shared, const Table<std::uint8_t>& driven) {
  Layers layers = std::move(shared.edit()).layers();
  layers.timed = true;
  layers.driven.assign(driven.data(), driven.data() + driven.size());
  shared.edit() = Grid(std::move(layers));
}

}  // namespace

void bind_speeds(nb::module_& module) {
  module.def("apply_paces", apply_paces_to);
  module.def("restore_timed", restore_timed);
}

}  // namespace wayfield::python
