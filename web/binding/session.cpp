#include "session.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "agent.hpp"
#include "fleet.hpp"
#include "io/images/image.hpp"
#include "io/source.hpp"
#include "io/text/flags.hpp"
#include "io/text/message.hpp"
#include "rules.hpp"
#include "wayfield/explain.hpp"

namespace wayfield::web {
namespace {

/// The page keeps a pixel for each cell, and these are the limits of a canvas.
constexpr std::int64_t kMostCells = std::int64_t{4096} * 4096;
constexpr std::int32_t kLongestSide = 16384;
constexpr std::int32_t kMostFloors = 16;  ///< More would be too small to paint on.

void refuse_what_is_not_shown(const Grid& grid, const std::string& name) {
  if (grid.depth() > kMostFloors) {
    throw Error(io::concat(name, ": is a volume of ", grid.depth(),
                           " floors, but the page shows at most ", kMostFloors,
                           ". Use the command, whose pictures show it from three sides"));
  }
  if (std::int64_t{grid.width()} * grid.rows() > kMostCells ||
      std::max(grid.width(), grid.rows()) > kLongestSide) {
    throw Error(io::concat(
        name, ": is ", grid.width(), " x ", grid.height(),
        grid.is_volume() ? io::concat(" x ", grid.depth()) : "",
        " cells, but the page shows at most ", kMostCells, ", and ", kLongestSide, " on a side",
        grid.is_volume() ? ", counting the rows of all floors" : "", ". Use the command"));
  }
  if (grid.is_volume() && (grid.hex() != Hex::none || grid.wrap() != Wrap::none)) {
    throw Error(name + ": is a volume, which the page shows only as squares that do not wrap. " +
                "Use the command");
  }
}

/// The cells that bear a mark take the place of those that the map's format gives.
void take_marked(const Map& map, const std::string& name, const val& option,
                 std::vector<Cell>& places) {
  const auto mark = option.as<std::string>();
  if (mark.empty()) return;
  const auto marker = std::ranges::find(map.markers, mark, &Marker::name);
  if (marker == map.markers.end()) {
    throw Error(io::concat(name, ": no cell holds ", io::quote(mark)));
  }
  places = marker->cells;
}

}  // namespace

val Session::open(const std::string& content, const std::string& name, const val& options) {
  map_ = parse(content, to_options(options), name);
  refuse_what_is_not_shown(map_->grid, name);
  take_marked(*map_, name, options["startMark"], map_->starts);
  take_marked(*map_, name, options["goalMark"], map_->goals);
  if (map_->grid.has_one_way_cells())
    one_way_ = map_->grid.layers().one_way;
  else
    one_way_.clear();
  return describe();
}

val Session::pixels(const std::string& content, const std::string& name) {
  io::Source source(content, name);
  if (!io::is_image(source)) return {};
  io::Reading size;
  const io::Image image = io::decode_image(source, size);
  // The greys of a scan or a JPEG are a little tinted.
  const auto is_coloured = [&](const io::Pixel& pixel) {
    const auto [least, most] = std::ranges::minmax(pixel.colour);
    return most - least > image.white / 8;
  };
  val result = val::object();
  result.set("deep", image.white > 255);
  result.set("coloured", image.channels >= 3 && image.find(is_coloured).has_value());
  return result;
}

val Session::describe() const {
  const Grid& grid = map_->grid;
  const bool costed = grid.has_costs() || grid.has_classes();
  const auto finite = [](double value, double other) {
    return std::isfinite(value) ? value : other;
  };
  std::vector<std::uint8_t> walls;
  std::vector<double> costs;
  std::vector<double> heights;
  for (Cell cell; cell.y < grid.rows(); ++cell.y) {
    for (cell.x = 0; cell.x < grid.width(); ++cell.x) {
      const double charge = grid.cost_at(cell, map_->rules);
      walls.push_back(std::isfinite(charge) ? 0 : 1);
      if (costed) costs.push_back(finite(charge, 1));
      if (grid.has_heights()) heights.push_back(finite(grid.height_at(cell), 0));
    }
  }

  val result = val::object();
  result.set("width", grid.width());
  result.set("height", grid.rows());
  if (grid.is_volume()) result.set("depth", grid.depth());
  result.set("hex", name_of(grid.hex()));
  result.set("wrap", name_of(grid.wrap()));
  std::vector sides{grid.cell_size().x, grid.cell_size().y};
  if (grid.is_volume()) sides.push_back(grid.cell_depth());
  result.set("cellSize", val::array(sides));
  result.set("walls", to_array(walls));
  result.set("costs", costed ? to_array(costs) : val::null());
  result.set("heights", grid.has_heights() ? to_array(heights) : val::null());
  const std::span one_way(reinterpret_cast<const std::uint8_t*>(one_way_.data()), one_way_.size());
  result.set("oneWay", one_way.empty() ? val::null() : to_array(one_way));
  result.set("fences", from_fences(grid.fences()));
  result.set("links", from_links(grid.links()));
  result.set("starts", from_cells(map_->starts));
  result.set("goals", from_cells(map_->goals));
  result.set("rules", from_rules(map_->rules));
  result.set("warnings", from_warnings(map_->warnings));
  return result;
}

val Session::edit(const val& edit) {
  edit_cells(edit["cells"]);
  edit_fences(edit["fences"]);
  if (!edit["links"].isUndefined()) replace_links(edit["links"]);
  return {};
}

void Session::edit_cells(const val& patch) {
  constexpr std::uint16_t kUnpriced = UINT16_MAX;  // A class past the legend's end costs 1.
  Grid& grid = map_->grid;
  const auto numbers = emscripten::convertJSArrayToNumberVector<double>(patch);
  for (std::span row(numbers); row.size() >= 5; row = row.subspan(5)) {
    const Cell cell = cell_in(row);
    const auto [wall, cost, height] = std::tuple(row[2] != 0, row[3], row[4]);
    // Only what differs is set, so that a wall adds no layer of costs or heights.
    if (height != grid.height_at(cell)) grid.set_height(cell, height);
    grid.set_blocked(cell, wall);
    if (wall) continue;
    if (cost != grid.cost_at(cell, map_->rules)) {
      if (grid.has_classes()) grid.set_class(cell, kUnpriced);
      grid.set_cost(cell, cost);
    }
    if (one_way_.empty()) continue;
    grid.set_one_way(cell, cost == 1 ? one_way_[cell.y * grid.width() + cell.x] : OneWay::none);
  }
}

void Session::edit_fences(const val& patch) {
  const auto numbers = emscripten::convertJSArrayToNumberVector<double>(patch);
  for (std::span row(numbers); row.size() >= 5; row = row.subspan(5)) {
    const Fence fence{cell_in(row), cell_in(row.subspan(2)), /*one_way=*/true};
    if (row[4] != 0) {
      map_->grid.add_fence(fence);
    } else {
      map_->grid.remove_fence(fence);
    }
  }
}

void Session::replace_links(const val& rows) {
  Grid& grid = map_->grid;
  const std::vector<Link> links = to_links(rows);
  for (std::size_t number = 0; number < std::max(links.size(), grid.links().size()); ++number) {
    if (number >= links.size()) {
      grid.remove_link(number);
    } else if (number < grid.links().size()) {
      grid.set_link(number, links[number]);
    } else {
      grid.add_link(links[number]);
    }
  }
}

Pathfinder& Session::finder() {
  if (!finder_) finder_.emplace(*map_);
  return *finder_;
}

val Session::set_rules(const val& texts) {
  const Rules rules = to_rules(texts, map_->rules);
  if (finder_ && finder_->rules() == rules) return {};
  plain_.reset();
  watched_.reset();
  finder_ = Pathfinder(map_->grid, rules);
  return {};
}

val Session::agent() { return describe_agent({map_->grid, finder().rules()}); }

val Session::check(const val& query) {
  if (const auto reason = finder().refusal(to_query(query))) throw Error(*reason);
  return {};
}

val Session::begin(const val& query, bool watched) {
  watching_ = watched;
  if (watched) trace_.reset(map_->grid);
  if (std::optional<Search>& search = watched ? watched_ : plain_; search) {
    search->restart(to_query(query));
  } else {
    const Watcher recorder = [this](const SearchEvent& event) { trace_.record(event); };
    search.emplace(finder(), to_query(query), watched ? recorder : Watcher());
  }
  return {};
}

val Session::advance(unsigned expansions) {
  std::optional<Search>& search = watching_ ? watched_ : plain_;
  if (!search || !search->advance(expansions)) return {};
  if (search->route().status == Status::out_of_memory) throw std::bad_alloc();
  val answer = from_route(search->route(), {map_->grid, finder().rules()});
  if (watching_) answer.set("trace", std::exchange(trace_, {}).to_value());
  return answer;
}

val Session::route(const val& query) {
  const Query asked = to_query(query);
  const Route route = finder().route(asked);
  if (route.status == Status::out_of_memory) throw std::bad_alloc();
  return from_route(route, {map_->grid, finder().rules()}, asked.visit);
}

val Session::why_no_route(const val& query, const std::string& status) {
  const Status ending = named<Status>(status).value_or(Status::unreachable);
  return val(io::in_flags(
      wayfield::why_no_route(ending, to_query(query), {map_->grid, finder().rules()})));
}

val Session::field_to(const val& query) {
  Query asked = to_query(query);
  const Field field = finder().field_to({.places = std::move(asked.goals),
                                         .start_heading = asked.start_heading,
                                         .goal_heading = asked.goal_heading});
  if (field.status() == Status::out_of_memory) throw std::bad_alloc();
  return from_field(field, map_->grid, finder().rules());
}

val Session::plan(const val& round) {
  return plan_round(finder(), {map_->grid, finder().rules()}, round);
}

val Session::write_plan(const val& plan, const std::string& name) {
  return val(plan_file(plan, {map_->grid, finder().rules()}, name));
}

val Session::read_agents(const std::string& content, const std::string& name) {
  return agents_in(content, name, finder(), *map_);
}

val Session::scatter(unsigned count, unsigned seed) {
  return scattered_agents(finder(), map_->grid, count, seed);
}

}  // namespace wayfield::web
