#include "output/picture_files.hpp"

#include <algorithm>

#include "io/text/message.hpp"
#include "io/write/file_formats.hpp"
#include "output/status.hpp"
#include "output/summary.hpp"
#include "terminal/console.hpp"
#include "terminal/progress.hpp"
#include "wayfield/error.hpp"
#include "wayfield/search.hpp"

namespace wayfield::cli {
namespace {

std::string title_of(Algorithm algorithm) {
  if (algorithm == Algorithm::bfs) return "Breadth-first";
  if (algorithm == Algorithm::dijkstra) return "Dijkstra";
  if (algorithm == Algorithm::astar) return "A*";
  return algorithm == Algorithm::jps ? "Jump points" : std::string(name(algorithm));
}

std::string cost_or_reason(const Route& route, const Map& map) {
  if (route) return "cost " + cost_text(route.cost, map);
  std::string reason(name(route.status));
  std::ranges::replace(reason, '_', ' ');
  return "no route: " + reason;
}

}  // namespace

bool is_picture(const std::string& path) {
  if (io::extension_of(path) != ".png") return false;
  if (can_write_png()) return true;
  throw Error(path + ": this build draws no pictures; install libpng-dev and build again");
}

void PictureFiles::declare(const Flags& flags) {
  flags.text("--picture", "FILE", "Draw the answer on the map, as a .png", path_);
}

bool PictureFiles::take(const std::string& flag, const std::string& path) {
  if (!is_picture(path)) return false;
  files_.push_back({flag, path});
  return true;
}

void PictureFiles::open(Outputs& outputs) {
  if (!path_.empty() && !take("--picture", path_))
    throw Error(path_ + ": --picture writes only .png");
  for (File& file : files_) file.opened = &outputs.open(file.flag, file.path);
}

void PictureFiles::write(const Map& map, const Overlay& overlay) const {
  if (files_.empty()) return;
  const Progress progress("drawing");
  const std::string png = picture_of(map, overlay).png();
  for (const File& file : files_) file.opened->write(png);
}

void PictureFiles::commit_alone() const {
  for (const File& file : files_) Outputs::commit(*file.opened);
}

void PictureFiles::warn_unwritten() const {
  for (const File& file : files_) report_warning(file.path + " was not written");
}

Overlay WatchedRoute::overlay(const Query& query) const {
  return {.route = &route,
          .starts = query.starts,
          .goals = query.goals,
          .via = query.via,
          .expanded = expanded};
}

WatchedRoute watched_route(const Pathfinder& finder, const Query& query) {
  constexpr std::uint64_t kSlice = 1 << 16;
  if (!query.via_zones.empty()) {
    throw Error("the cells that a search expands cannot be drawn with a --via of several cells");
  }
  WatchedRoute watched;
  bool fits = true;
  Search search(finder, query, [&](const SearchEvent& event) {
    try {
      if (event.kind == SearchEvent::Kind::expanded) watched.expanded.push_back(event.cell);
    } catch (const std::bad_alloc&) {
      fits = false;  // A watcher must not throw.
    }
  });
  Progress progress("watching the search");
  while (fits && !search.advance(kSlice)) progress.update(0);
  require_answer(fits ? search.route().status : Status::out_of_memory);
  watched.route = search.route();
  return watched;
}

void write_comparison(io::OutputFile& file, const Map& map, const Pathfinder& finder, Query query,
                      std::span<const Route> routes) {
  std::vector<WatchedRoute> searches(routes.size());
  std::vector<Overlay> overlays(routes.size());
  for (std::size_t i = 0; i < routes.size(); ++i) {
    query.algorithm = routes[i].algorithm;
    searches[i] = watched_route(finder, query);
    overlays[i] = searches[i].overlay(query);
    overlays[i].title = title_of(query.algorithm);
    overlays[i].caption =
        io::concat(cost_or_reason(routes[i], map), ",  ", searches[i].route.expanded,
                   " expanded,  ", time_text(routes[i].seconds));
  }
  file.write(side_by_side(map, overlays).png());
}

}  // namespace wayfield::cli
