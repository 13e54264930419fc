#include "field_state.hpp"

#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/vector.h>

#include "values.hpp"
#include "wayfield/stored_field.hpp"

namespace wayfield::python {
namespace {

using Pair = std::array<int, 2>;

Field restore_field(Pair corner, const Table<double>& costs, const Table<std::uint8_t>& directions,
                    Pair size, nb::handle hex, nb::handle wrap, bool backward, bool limited,
                    bool ruled, std::vector<Pair> offsets, std::vector<std::array<int, 5>> links,
                    const std::optional<Table<std::uint8_t>>& moves, bool exact,
                    const nb::bytes& legs, std::optional<int> depth) {
  FieldExtras extras{size, {}, {}, backward, limited, ruled, std::move(offsets), std::move(links)};
  Value("hex", hex).read(extras.hex);
  Value("wrap", wrap).read(extras.wrap);
  if (moves) extras.moves = {moves->data(), moves->size()};
  extras.exact = exact;
  extras.depth = depth;
  const auto* const first = static_cast<const std::uint8_t*>(legs.data());
  extras.legs.assign(first, first + legs.size());
  const Rect bounds{corner[0], corner[1], int(costs.shape(1)), int(costs.shape(0))};
  return restored_field(bounds, {costs.data(), costs.size()},
                        {directions.data(), directions.size()}, extras);
}

}  // namespace

nb::object field_state(const Field& field) {
  if (field.directions().empty()) return nb::none();
  const FieldExtras extras = extras_of(field);
  const auto rows = std::size_t(field.bounds().height);
  nb::dict state;
  state["size"] = extras.size;
  state["hex"] = name_of(extras.hex);
  state["wrap"] = name_of(extras.wrap);
  state["backward"] = extras.backward;
  state["limited"] = extras.limited;
  state["ruled"] = extras.ruled;
  state["offsets"] = extras.offsets;
  state["links"] = extras.links;
  state["moves"] = extras.moves.empty()
                       ? nb::none()
                       : to_array(extras.moves.data(), {rows, extras.moves.size() / rows}, field);
  if (!extras.legs.empty()) {
    state["exact"] = extras.exact;
    state["legs"] = nb::bytes(extras.legs.data(), extras.legs.size());
  }
  if (extras.depth) state["depth"] = *extras.depth;
  return state;
}

void bind_field_state(nb::module_& module) {
  using nb::arg;
  module.def("restore_field", restore_field, arg("corner"), arg("costs"), arg("directions"),
             arg("size"), arg("hex"), arg("wrap"), arg("backward"), arg("limited"), arg("ruled"),
             arg("offsets"), arg("links"), arg("moves").none(), arg("exact") = true,
             arg("legs") = nb::bytes(""), arg("depth") = nb::none());
}

}  // namespace wayfield::python
