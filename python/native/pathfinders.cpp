#include "pathfinders.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "arrays.hpp"
#include "keywords.hpp"
#include "places.hpp"
#include "values.hpp"
#include "wayfield/explain.hpp"
#include "wayfield/places.hpp"

namespace wayfield::python {
namespace {

using Loan = Pathfinders::Loan;

Pathfinders on_grid(const GridHandle& grid, const nb::dict& keywords, bool prepared) {
  const Rules rules = to_rules(keywords);
  Pathfinder finder = Call(*grid).run([&](const Work&) {
    return prepared ? Pathfinder(grid->read(), rules) : Pathfinder::unprepared(grid->read(), rules);
  });
  for (const std::string& warning : unit_warnings(grid->read(), rules)) warn(warning);
  return {grid, std::move(finder)};
}

Pathfinders on_index(const SharedIndex& index) {
  return {index.grid, Call(*index.grid).run([&](const Work&) { return Pathfinder(index.index); })};
}

/// The cell that two whole numbers name, or three in a volume, if that is what `place` is and the
/// grid has it.
std::optional<Cell> plain_cell(nb::handle place, bool rows_first, const Grid& grid) {
  const std::size_t count = grid.is_volume() ? 3 : 2;
  std::array<int, 3> numbers{};
  bool plain =
      PyTuple_CheckExact(place.ptr()) || PyList_CheckExact(place.ptr()) || nb::ndarray_check(place);
  plain = plain && PySequence_Size(place.ptr()) == Py_ssize_t(count);
  for (std::size_t i = 0; plain && i < count; ++i) {
    const nb::object item = nb::steal(PySequence_GetItem(place.ptr(), Py_ssize_t(i)));
    plain = item.is_valid() && PyIndex_Check(item.ptr()) && !PyBool_Check(item.ptr()) &&
            nb::try_cast(item, numbers[rows_first ? count - 1 - i : i]);
  }
  if (!plain) PyErr_Clear();
  const Voxel voxel{numbers[0], numbers[1], numbers[2]};
  return plain && grid.contains(voxel) ? std::optional(grid.cell(voxel)) : std::nullopt;
}

Route answer(const Pathfinders& self, Pathfinder& pathfinder, const Query& query, const Work& work,
             CutEnds cut = {}) {
  Route route = pathfinder.route(query, work);
  if (!route) check(pathfinder, query, route.status);
  if (self.grid()->cut_edges.any())
    route.cut_short = self.window_check().cuts_short(query, route, work, cut);
  return route;
}

Route checked(Route route) {
  check_status(route.status);
  warn(cut_short_warning(route));
  return route;
}

/// The commonest query, with the least work on the way. None unless both places are plain cells
/// that stay where they are.
std::optional<Route> between(Pathfinders& self, nb::handle start, nb::handle goal, bool yx,
                             const nb::dict& keywords) {
  const auto from = plain_cell(start, yx, self.grid()->read());
  const auto to = plain_cell(goal, yx, self.grid()->read());
  if (!from || !to) return std::nullopt;
  std::optional<Query> own;
  if (keywords.size() != 0) own = to_query(keywords);
  const Loan loan(self);
  if (own && own->snap > 0 && !loan->pathfinder.can_stand(*from)) return std::nullopt;
  Query& query = own ? *own : loan->pair;
  query.starts.assign(1, *from);
  query.goals.assign(1, *to);
  return checked(Call(*self.grid()).run([&](const Work& work) {
    return answer(self, loan->pathfinder, query, work);
  }));
}

Route route(Pathfinders& self, const nb::dict& keywords, const CutFlags& cut, unsigned threads,
            nb::handle progress) {
  const Query query = to_query(keywords);
  const Loan loan(self);
  return checked(Call(*self.grid(), threads, progress, query.step_rule, tables_in(keywords))
                     .run([&](const Work& work) {
                       return answer(self, loan->pathfinder, query, work, cut_ends(cut));
                     }));
}

/// A row for each route: where its own starts begin and end among the query's, and then its goals.
using SpanTable = nb::ndarray<const std::int32_t, nb::shape<-1, 4>, nb::c_contig, nb::device::cpu>;

/// Of no offsets, it takes none.
template <class T>
void take_span(const std::vector<T>& all, const std::int32_t* span, std::vector<T>& some) {
  if (all.empty()) return;
  if (span[0] < 0 || span[0] > span[1] || span[1] > std::ssize(all))
    throw Error("a span is at fault");
  some.assign(all.begin() + span[0], all.begin() + span[1]);
}

/// Takes a keyword that has a heading for each start or each goal out of a batch's.
std::vector<double> take_headings(const nb::dict& keywords, const char* name) {
  std::vector<double> headings;
  Value(name, keywords.attr("pop")(name, nb::tuple())).read(headings);
  return headings;
}

nb::tuple routes(Pathfinders& self, const nb::dict& given, const SpanTable& spans,
                 const CutFlags& cut, unsigned threads, nb::handle progress) {
  const auto keywords = nb::cast<nb::dict>(given.attr("copy")());
  const std::vector<double> start_headings = take_headings(keywords, "start_headings");
  const std::vector<double> goal_headings = take_headings(keywords, "goal_headings");
  Query common = to_query(keywords);
  const std::vector<Cell> starts = std::exchange(common.starts, {Cell{}});
  const std::vector<Cell> goals = std::exchange(common.goals, {Cell{}});
  const std::vector<Point> start_offsets = std::exchange(common.start_offsets, {});
  const std::vector<Point> goal_offsets = std::exchange(common.goal_offsets, {});
  const Loan loan(self);
  std::vector<Route> found =
      Call(*self.grid(), threads, progress, common.step_rule, tables_in(keywords))
          .run([&](const Work& work) {
            check(loan->pathfinder, common);
            std::vector<Query> queries(spans.shape(0), common);
            for (std::size_t i = 0; i < queries.size(); ++i) {
              take_span(starts, &spans(i, 0), queries[i].starts);
              take_span(goals, &spans(i, 2), queries[i].goals);
              take_span(start_offsets, &spans(i, 0), queries[i].start_offsets);
              take_span(goal_offsets, &spans(i, 2), queries[i].goal_offsets);
              if (start_headings.empty() && goal_headings.empty()) continue;
              if (!start_headings.empty())
                queries[i].start_heading = start_headings.at(spans(i, 0));
              if (!goal_headings.empty()) queries[i].goal_heading = goal_headings.at(spans(i, 2));
              check(loan->pathfinder, queries[i]);
            }
            std::vector<Route> answers = loan->pathfinder.routes(queries, work);
            for (std::size_t i = 0; i < answers.size(); ++i) {
              if (answers[i].status == Status::unsupported)
                check(loan->pathfinder, queries[i], Status::unsupported);
            }
            WindowCheck window = self.window_check();
            window.prepare(common, work);
            for (std::size_t i = 0; i < answers.size(); ++i) {
              answers[i].cut_short =
                  window.cuts_short(queries[i], answers[i], work, cut_ends(cut, i));
            }
            return answers;
          });
  std::vector<double> costs;
  for (const Route& one : found) {
    check_status(one.status);
    costs.push_back(one.cost);
  }
  warn(cut_short_warning(std::ranges::count(found, true, &Route::cut_short), found.size()));
  return nb::make_tuple(std::move(found), to_array(std::move(costs), {spans.shape(0)}));
}

Field field(Pathfinders& self, const nb::dict& keywords, bool backward, unsigned threads,
            nb::handle progress) {
  const FieldQuery query = to_field_query(keywords);
  if (const auto reason = self.first().field_refusal(query)) throw Error(*reason);
  const Loan loan(self);
  Field found = Call(*self.grid(), threads, progress, query.step_rule).run([&](const Work& work) {
    return backward ? loan->pathfinder.field_to(query, work)
                    : loan->pathfinder.field_from(query, work);
  });
  check_status(found.status());
  return found;
}

double cut_short_above(const Pathfinders& self, const nb::dict& keywords, const Field& field,
                       bool cut) {
  if (!self.grid()->cut_edges.any()) return kInfinity;
  const FieldQuery query = to_field_query(keywords);
  const double above = self.window_check().cut_short_above(query, field, cut);
  warn(cut_short_warning(above, self.grid()->view(self.first().rules())));
  return above;
}

nb::object matrix(Pathfinders& self, const nb::dict& keywords, const CutFlags& cut,
                  unsigned threads, nb::handle progress) {
  const MatrixQuery query = to_matrix_query(keywords);
  if (const auto reason = self.first().matrix_refusal(query)) throw Error(*reason);
  const Loan loan(self);
  std::vector<bool> cut_short;
  Matrix found = Call(*self.grid(), threads, progress, query.step_rule).run([&](const Work& work) {
    Matrix costs = loan->pathfinder.matrix(query, work);
    cut_short =
        self.window_check().cuts_short(query, costs, work, std::get<0>(cut), std::get<1>(cut));
    return costs;
  });
  check_status(found.status);
  warn(cut_short_warning(std::ranges::count(cut_short, true), cut_short.size()));
  return to_array(std::move(found.costs), {found.rows, found.columns});
}

PlaceCells to_place_cells(const CellTable& cells, nb::handle zones, nb::handle offsets) {
  PlaceCells places{to_cells(cells)};
  if (!zones.is_none()) Value("zones", zones).read(places.zones);
  if (!offsets.is_none()) Value("offsets", offsets).read(places.offsets);
  return places;
}

nb::tuple snapped(Pathfinders& self, const CellTable& cells, nb::handle zones, nb::handle offsets,
                  nb::handle anchor_rows, double snap, bool is_start, const CellTable& blocked,
                  const nb::list& facing) {
  const PlaceCells places = to_place_cells(cells, zones, offsets);
  const std::vector<Cell> walls = to_cells(blocked);
  std::vector<Point> anchors;
  if (!anchor_rows.is_none()) Value("anchors", anchor_rows).read(anchors);
  std::vector<std::optional<double>> headings;
  for (const nb::handle one : facing) Value("heading", one).read(Degrees{headings.emplace_back()});
  const Loan loan(self);
  SnappedOnMap found = Call(*self.grid()).run([&](const Work&) {
    return snapped_on(self.grid()->view(self.first().rules()), loan->pathfinder, places, anchors,
                      snap, is_start ? SnapUse::start : SnapUse::place, walls, headings);
  });
  return nb::make_tuple(place_arrays(std::move(found.places)), point_array(found.anchors),
                        found.moved, found.cut);
}

/// The x, y and heading of `fitted_pose`, or None.
nb::object fitted(Pathfinders& self, int x, int y, double heading, double right, double down,
                  bool may_turn, const CellTable& blocked) {
  const auto fit = fitted_pose({{x, y}, heading}, {right, down}, Loan(self)->pathfinder, may_turn,
                               to_cells(blocked));
  if (!fit) return nb::none();
  return nb::make_tuple(fit->cell.x, fit->cell.y, fit->heading);
}

std::size_t place_at_end(Pathfinders& self, int x, int y, const CellTable& cells,
                         nb::handle zones) {
  return place_near({x, y}, to_place_cells(cells, zones, nb::none()), self.grid()->read());
}

}  // namespace

void bind_pathfinder(nb::module_& module) {
  using namespace nb::literals;
  nb::class_<Pathfinders>(module, "Pathfinder")
      .def("between", between, "start"_a.none(), "goal"_a.none(), "yx"_a, "query"_a)
      .def("route", route, "query"_a, "cut"_a, "threads"_a, "progress"_a.none())
      .def("routes", routes, "query"_a, "spans"_a, "cut"_a, "threads"_a, "progress"_a.none())
      .def("field", field, "query"_a, "backward"_a, "threads"_a, "progress"_a.none())
      .def("cut_short_above", cut_short_above)
      .def("matrix", matrix, "query"_a, "cut"_a, "threads"_a, "progress"_a.none())
      .def("snapped", snapped, "cells"_a, "zones"_a.none(), "offsets"_a.none(), "anchors"_a.none(),
           "snap"_a, "is_start"_a, "blocked"_a, "headings"_a)
      .def("fitted", fitted)
      .def("place_near", place_at_end, "x"_a, "y"_a, "cells"_a, "zones"_a.none())
      .def("can_stand",
           [](Pathfinders& self, int x, int y) { return Loan(self)->pathfinder.can_stand({x, y}); })
      .def("can_face",
           [](Pathfinders& self, int x, int y, double heading) {
             return Loan(self)->pathfinder.can_stand({x, y}, heading);
           })
      .def("first_blocked",
           [](Pathfinders& self, const Route& route, const CellTable& blocked) {
             return Loan(self)->pathfinder.first_blocked(route, to_cells(blocked));
           })
      .def("first_blocked",
           [](Pathfinders& self, const CellTable& path, const CellTable& blocked) {
             return Loan(self)->pathfinder.first_blocked(to_cells(path), to_cells(blocked));
           })
      .def("first_busy",
           [](Pathfinders& self, const Route& route, const nb::dict& keywords) {
             const Query query = to_query(keywords);
             if (query.busy == nullptr) throw nb::type_error("`busy` is missing");
             return self.first().first_busy(route, *query.busy, query.at_goal);
           })
      .def("line_of_sight",
           [](Pathfinders& self, int x, int y, int to_x, int to_y, const CellTable& blocked) {
             return Loan(self)->pathfinder.line_of_sight({x, y}, {to_x, to_y}, to_cells(blocked));
           });
  module.def("on_grid", on_grid);
  module.def("on_index", on_index);
}

}  // namespace wayfield::python
