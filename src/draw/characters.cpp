#include "draw/characters.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>
#include <utility>

#include "draw/steps.hpp"
#include "draw/vehicle.hpp"
#include "io/answers/floors.hpp"
#include "io/answers/stretches.hpp"
#include "io/text/message.hpp"

namespace wayfield::draw {
namespace {

int sign_of(double number) { return number > 0.01 ? 1 : number < -0.01 ? -1 : 0; }

std::string arrow(Point way, Terminal terminal) {
  static constexpr std::array kArrows = {"↖", "↑", "↗", "←", "*", "→", "↙", "↓", "↘"};
  static constexpr std::array kPlain = {"\\", "^", "/", "<", "*", ">", "/", "V", "\\"};
  return (terminal.unicode ? kArrows : kPlain)[sign_of(way.y) * 3 + sign_of(way.x) + 4];
}

std::string pointers(Terminal terminal) { return terminal.unicode ? "▸ ▾ ◂ ▴" : "> v < ^"; }

constexpr std::size_t kLetters = 26;
constexpr std::string_view kShades = ".:-=+%";

/// Stands for a colour where there are none.
char shade_of(const Ground& ground, int x, int y) {
  if (const double haze = ground.haze_at(x, y); haze > 0 && !ground.scale())
    return kShades[std::lround(std::ceil(haze * static_cast<double>(kShades.size() - 1)))];
  if (!ground.scale()) return ground.walls().at(x, y) > 0.2 ? ':' : '.';
  const double value = ground.values().at(x, y);
  if (std::isnan(value)) return ' ';
  const std::string_view shades = ground.scale()->ramp == &field_ramp() ? "0123456789" : kShades;
  const double share = std::clamp(ground.scale()->share_of(value), 0.0, 1.0);
  return shades[std::lround(share * static_cast<double>(shades.size() - 1))];
}

Character written_on(Colour paper, char glyph) {
  return {{glyph}, paper, mix(paper, brightness(paper) > 0.45 ? kInk : kPaper, 0.75)};
}

std::string ends_text(const Grid& grid, Cell from, std::string_view word, Cell to) {
  return io::concat(io::cell_text(grid, from), word, io::cell_text(grid, to));
}

std::string some_of(const std::vector<std::string>& items) {
  constexpr std::size_t kMost = 4;
  std::string text;
  for (std::size_t i = 0; i < std::min(items.size(), kMost); ++i)
    text += (i > 0 ? "; " : "") + items[i];
  return items.size() > kMost ? io::concat(text, "; and ", items.size() - kMost, " more") : text;
}

}  // namespace

std::string pointer(Point way, Terminal terminal) {
  if (sign_of(way.y) > 0) return terminal.unicode ? "▾" : "v";
  if (sign_of(way.y) < 0) return terminal.unicode ? "▴" : "^";
  if (way.x > 0) return terminal.unicode ? "▸" : ">";
  return terminal.unicode ? "◂" : "<";
}

Characters::Characters(const Scene& scene, const View& view, const Ground& ground,
                       Terminal terminal, bool walled)
    : scene_(scene),
      map_(scene.map),
      view_(view),
      terminal_(terminal),
      walled_(walled),
      scaled_(view.cell_pixels() < 1),
      dots_(static_cast<std::size_t>(view.width()) * view.height()) {
  add_ground(ground);
  if (map_.grid.has_fences()) add_fences();
  if (map_.grid.has_one_way_cells()) add_one_way_cells();
  add_links();
  for (const Route& route : scene.routes) add_route(route);
  for (const Route& part : scene.parts) add_route(part);
  for (const Route& route : scene.answer.routes) explain_links_taken(route);
  if (scene.answer.route != nullptr) explain_links_taken(*scene.answer.route);
  if (scene.answer.route != nullptr) add_waits();
  if (scene.agents.size() > kLetters) {
    add_traffic();
  } else if (!scene.agents.empty()) {
    add_agents();
  }
  add_places();
  const std::string seen = scene.is_projection() ? "from above, " : "";
  if (wraps_x(scene.whole.grid.wrap())) explain(seen + "the left and right edges are joined");
  if (wraps_y(scene.whole.grid.wrap())) explain(seen + "the top and bottom edges are joined");
}

Dot& Characters::dot_of(Cell cell) {
  const Rect box = view_.pixels_of(cell);
  return dots_[box.y * view_.width() + box.x];
}

void Characters::explain(const std::string& line) {
  if (std::ranges::find(key_, line) == key_.end()) key_.push_back(line);
}

void Characters::add_ground(const Ground& ground) {
  // A maze is drawn with bare floors, but hexagons would be lost without their dots.
  const bool bare = walled_ && map_.grid.hex() == Hex::none && !ground.scale();
  ground.walls().for_each([&](int x, int y, double walls) {
    char glyph = walls > 0.5 || scaled_ ? '\0' : ground.character({x, y});
    if (glyph == 0 && !terminal_.colour && (walls > 0.5 || !bare))
      glyph = walls > 0.5 ? '#' : shade_of(ground, x, y);
    if (glyph == 0) glyph = walls == 0 && !scaled_ && map_.grid.hex() != Hex::none ? '.' : ' ';
    dots_[y * view_.width() + x].character =
        written_on(mix(ground.colour_at(x, y), kWall, walls), glyph);
  });
  if (scene_.is_hazy() && (terminal_.colour || !ground.scale())) {
    explain(terminal_.colour ? "the darker, the more wall in the line of sight"
                             : ". : - = + % # less to more wall in the line of sight");
  }
  const Rect box = scene_.corridor.bounds;
  for (Cell cell{0, box.y}; cell.y < box.y + box.height; ++cell.y) {
    for (cell.x = box.x; cell.x < box.x + box.width; ++cell.x) {
      if (cost_in(scene_.corridor, cell) == kInfinity) continue;
      dot_of(cell).character = written_on(corridor_ramp().at(0.5), 'o');
    }
  }
  if (!box.empty()) explain("o corridor");
  scene_.for_each_expanded([&](Cell cell, double share) {
    dot_of(cell).character = written_on(order_ramp().at(share), '~');
  });
  if (!scene_.answer.expanded.empty()) explain("~ expanded");
}

void Characters::add_fences() {
  std::vector<bool> fenced(dots_.size());
  for_each_barrier(map_.grid, view_.area(), [&](Cell cell, Cell /*offset*/, Barrier barrier) {
    if (barrier == Barrier::edge) return;
    if (!walled_) fenced[&dot_of(cell) - dots_.data()] = true;
    has_pointers_ = has_pointers_ || (walled_ && barrier != Barrier::fence);
  });
  if (has_pointers_) explain(pointers(terminal_) + " between cells: a fence, passed only this way");
  if (walled_) return;
  for (std::size_t i = 0; i < dots_.size(); ++i) {
    Character& character = dots_[i].character;
    if (!fenced[i]) continue;
    character.paper = mix(character.paper, kWall, 0.3);
    if (character.glyph == ".") character.glyph = ":";
  }
  explain("fences need a wider terminal, or a picture; here they only darken their cells");
}

void Characters::add_one_way_cells() {
  if (scaled_) return explain("one-way cells are too small to be shown");
  for (int y = 0; y < view_.height(); ++y) {
    for (int x = 0; x < view_.width(); ++x) {
      const Cell way = offset_of(map_.grid.one_way_at({x, y}));
      if (way == Cell{} || map_.grid.cost_at({x, y}, map_.rules) == kInfinity) continue;
      dot_of({x, y}).character.glyph = pointer(centre_of(Hex::none, way), terminal_);
      has_pointers_ = true;
      explain(pointers(terminal_) + " one-way cell");
    }
  }
}

void Characters::add_links() {
  for (const Link& link : map_.grid.links()) {
    if (is_usable(map_, link))
      dot_of(link.from) = dot_of(link.to) = {{"O", kLink, kPaper}, Shown::link};
  }
  for (const Stairs& stairs : scene_.stairs) {
    const bool up = stairs.leads_up();
    const char* const glyph = stairs.leads_down() ? (up ? "X" : "D") : up ? "U" : "O";
    dot_of(stairs.cell) = {{glyph, kLink, kPaper}, Shown::link};
    if (stairs.taken) mark(stairs.cell, "@", Shown::place);
  }
  const Grid& grid = scene_.whole.grid;
  std::vector<std::string> links;
  bool between_floors = false;
  for (const Link& link : grid.links()) {
    if (!is_usable(scene_.whole, link)) continue;
    links.push_back(ends_text(grid, link.from, link.one_way ? " to " : " and ", link.to));
    between_floors = between_floors || grid.voxel(link.from).z != grid.voxel(link.to).z;
  }
  if (links.empty()) return;
  explain((between_floors && !scene_.is_projection() ? "U up, D down, X both, O other link: "
                                                     : "O link: ") +
          some_of(links));
}

void Characters::explain_links_taken(const Route& route) {
  std::vector<std::string> taken;
  for (const LinkTaken& link : route.links) {
    if (link.step >= route.steps()) continue;
    taken.push_back(
        ends_text(scene_.whole.grid, route.path[link.step], " to ", route.path[link.step + 1]));
  }
  if (!taken.empty()) explain("@ link taken: " + some_of(taken));
}

void Characters::mark(Cell cell, const std::string& glyph, Shown shown) {
  if (Dot& dot = dot_of(cell); dot.shown <= shown) dot = {{glyph, route_colour_, kPaper}, shown};
}

std::string Characters::nearest_arrow(Point way) const {
  constexpr double kHalfOfADiagonal = 0.4142;  // The slope at 22.5 degrees.
  return arrow({std::abs(way.x) > kHalfOfADiagonal * std::abs(way.y) ? std::copysign(1, way.x) : 0,
                std::abs(way.y) > kHalfOfADiagonal * std::abs(way.x) ? std::copysign(1, way.y) : 0},
               terminal_);
}

void Characters::add_poses(const Route& route, bool arrows) {
  for (const CellPose& pose : route.poses) {
    const Cell cell{std::min(int(std::floor(pose.x + 0.5)), map_.grid.width() - 1),
                    std::min(int(std::floor(pose.y + 0.5)), map_.grid.height() - 1)};
    if (map_.grid.cost_at(cell, map_.rules) == kInfinity) continue;  // It runs along a border.
    mark(cell, pose.reverse ? "r" : arrows ? nearest_arrow(facing_of(pose)) : "*", Shown::route);
    if (pose.reverse) explain("r the vehicle reverses here");
  }
}

void Characters::add_legs(const Route& route, bool arrows) {
  for (const auto& [points, after_link] : io::stretches_of(route, map_.grid)) {
    for (std::size_t i = 1; i < points.size(); ++i) {
      for (const Cell cell : cells_along(map_, points[i - 1], points[i])) {
        mark(cell, arrows ? nearest_arrow(points[i] - points[i - 1]) : "*", Shown::route);
      }
    }
  }
}

void Characters::add_route(const Route& route) {
  // ASCII has one set of arrows, and the map's own pointers have the first claim to it.
  const bool arrows = !scaled_ && (terminal_.unicode || !has_pointers_);
  if (!scaled_ && !arrows && !route.path.empty()) explain("* route");
  if (!route.poses.empty()) return add_poses(route, arrows);
  // Between drawn fences, a thin line would seem to cross them.
  const bool by_legs = !route.points.empty() && !walled_;
  if (by_legs) add_legs(route, arrows);
  for (const Leg& step : steps_of(route, map_)) {
    const auto [from, to, beyond, kind] = step;
    if (kind == RouteLine::Kind::link) {
      for (const Cell end : {from, to}) mark(end, "@", Shown::place);
    } else if (kind == RouteLine::Kind::leap && !scaled_) {
      mark(from, "J", Shown::route);
      explain("J the route leaps from here");
    } else if (!by_legs) {
      mark(from, arrows ? arrow(span_of(map_.grid.hex(), from, offset_of(step)), terminal_) : "*",
           Shown::route);
    }
  }
  if (!route.path.empty()) mark(route.path.back(), "*", Shown::route);
}

void Characters::add_waits() {
  for (const Wait& wait : scene_.waits) mark(wait.cell, "w", Shown::place);
  std::vector<std::string> waits;
  for (const auto [cell, time, until] : waits_of(*scene_.answer.route)) {
    const Tick ticks = until - time;
    waits.push_back(io::concat(ticks, ticks == 1 ? " tick at " : " ticks at ",
                               io::cell_text(scene_.whole.grid, cell)));
  }
  if (!waits.empty()) explain("w waits: " + some_of(waits));
}

void Characters::add_agents() {
  const std::span<const Agent> agents = scene_.agents;
  for (std::size_t i = 0; i < agents.size(); ++i) {
    route_colour_ = colour_of_agent(i);
    for (const Route& part : agents[i].parts) add_route(part);
  }
  for (const Stairs& stairs : scene_.stairs) {
    if (Dot& dot = dot_of(stairs.cell); dot.shown == Shown::route)
      dot = {{"@", kLink, kPaper}, Shown::place};
  }
  if (std::ranges::any_of(dots_, [](const Dot& dot) {
        return dot.character.glyph == "@" && dot.shown == Shown::place;
      }))
    explain("@ link taken");
  for (const char first : {'A', 'a'}) {
    for (std::size_t i = 0; i < agents.size(); ++i) {
      route_colour_ = colour_of_agent(i);
      if (const std::optional<Cell> cell = first == 'A' ? agents[i].goal : agents[i].start)
        mark(*cell, {char(first + i)}, Shown::place);
    }
  }
  explain(agents.size() == 1 ? "a the agent's start, A its goal"
                             : io::concat("a to ", std::string(1, char('a' + agents.size() - 1)),
                                          " the agents' starts, in order; capitals their goals"));
  std::string names;
  for (std::size_t i = 0; i < std::min(agents.size(), scene_.answer.names.size()); ++i) {
    if (const std::string& name = scene_.answer.names[i]; !name.empty())
      names += io::concat(names.empty() ? "" : ", ", std::string(1, char('a' + i)), " ",
                          io::quote(name));
  }
  if (!names.empty()) explain(names);
}

/// The paths of a crowd would hide each other, so this shows how many pass each place.
void Characters::add_traffic() {
  std::vector<int> passes(dots_.size());
  for (const Agent& agent : scene_.agents) {
    const Dot* last = nullptr;
    for (const Route& part : agent.parts) {
      for (const Cell cell : part.path) {
        const Dot* const dot = &dot_of(cell);
        if (std::exchange(last, dot) != dot) ++passes[dot - dots_.data()];
      }
    }
  }
  const int most = std::ranges::max(passes);
  if (most == 0) return;
  for (std::size_t i = 0; i < dots_.size(); ++i) {
    if (passes[i] == 0 || dots_[i].shown != Shown::ground) continue;
    const int digit = most > 9 ? (9 * passes[i] + most - 1) / most : passes[i];
    dots_[i].character = written_on(order_ramp().at(1.0 * passes[i] / most), char('0' + digit));
  }
  const bool blocks = scaled_ && terminal_.colour && terminal_.unicode;
  explain(io::concat(scene_.facet != nullptr ? scene_.facet->label + ": " : "",
                     blocks ? "the deeper the blue" : "the higher the digit",
                     ", the more agents pass, up to ", most));
}

void Characters::add_places() {
  const Overlay& overlay = scene_.answer;
  // Those that a route starts from or ends at have marks of their own.
  if (overlay.route == nullptr && overlay.starts.empty() && overlay.goals.empty()) {
    const Dot dot{{"P", kGoal, kInk}, Shown::place};
    for (const Place& place : scene_.places) {
      dot_of(place.cell) = dot;
      for (const Cell cell : place.cells) dot_of(cell) = dot;
    }
    if (!overlay.places.empty()) explain("P place");
  }
  for (const auto& [kind, cells, minor, offset] : scene_.marks) {
    if (minor) continue;  // There are no small characters, and a crowd would hide the route.
    Character character{"&", kInk, kPaper};
    if (kind == Mark::start) character = {"S", kRoute, kPaper};
    if (kind == Mark::goal) character = {"E", kGoal, kInk};
    if (kind == Mark::via) explain("& via");
    if (kind == Mark::visit) explain("& place to visit");
    for (const Cell cell : cells) dot_of(cell) = {character, Shown::place};
  }
}

}  // namespace wayfield::draw
