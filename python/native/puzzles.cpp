#include "wayfield/puzzles.hpp"

#include "arrays.hpp"
#include "keywords.hpp"
#include "module.hpp"
#include "values.hpp"

namespace wayfield::python {
namespace {

/// Returns `solve(puzzle)` for Python's `Map`.
template <class Solve>
auto solved(nb::handle map, const Solve& solve) {
  const auto cells = [&](const char* name) {
    return to_cells(nb::cast<CellTable>(map.attr(name).attr("astype")("int32")));
  };
  const auto shared = nb::cast<GridHandle>(map.attr("grid").attr("_cells"));
  const Rules rules = to_rules(nb::cast<nb::dict>(map.attr("rules").attr("__dict__")));
  const auto format = nb::cast<std::string>(map.attr("format"));
  const std::vector<Cell> starts = cells("starts");
  const std::vector<Cell> goals = cells("goals");
  return Call(*shared).run([&](const Work&) {
    MapView view = shared->view(rules);
    view.format = format;
    return solve(Puzzle(view, starts, goals));
  });
}

}  // namespace

void bind_puzzles(nb::module_& module) {
  module.def("solve_hill_climb", [](nb::handle hill) {
    const HillAnswer answer = solved(hill, solve_hill_climb);
    return nb::make_tuple(answer.part1, answer.part2);
  });
  module.def("solve_pacman", [](nb::handle board, const nb::object& name) {
    PacmanSearch algorithm{};
    Value("algorithm", name).read(algorithm);
    const PacmanAnswer answer =
        solved(board, [&](const Puzzle& puzzle) { return solve_pacman(puzzle, algorithm); });
    return nb::make_tuple(cell_array(answer.expanded), cell_array(answer.path),
                          pacman_listing(answer));
  });
}

}  // namespace wayfield::python
