#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "draw/ground.hpp"
#include "draw/terminal.hpp"
#include "draw/view.hpp"

namespace wayfield::draw {

/// What a character shows. Where several fall on one, the last of these is seen.
enum class Shown : std::uint8_t { ground, link, route, place };

struct Dot {
  Character character{};
  Shown shown = Shown::ground;
};

/// A character for each pixel of a terminal's view, and the key to those that need one.
class Characters {
 public:
  /// The scene and the view must outlive it. `walled` says that the cells will be set out between
  /// their fences.
  Characters(const Scene& scene, const View& view, const Ground& ground, Terminal terminal,
             bool walled);

  [[nodiscard]] const Dot& at(int x, int y) const { return dots_[y * view_.width() + x]; }
  [[nodiscard]] const std::vector<std::string>& key() const { return key_; }

 private:
  [[nodiscard]] Dot& dot_of(Cell cell);
  void add_ground(const Ground& ground);
  void add_fences();
  void add_one_way_cells();
  void add_links();
  void add_route(const Route& route);
  [[nodiscard]] std::string nearest_arrow(Point way) const;
  void add_poses(const Route& route, bool arrows);
  void add_legs(const Route& route, bool arrows);
  void mark(Cell cell, const std::string& glyph, Shown shown);
  void add_waits();
  void add_agents();
  void add_traffic();
  void add_places();
  void explain_links_taken(const Route& route);
  void explain(const std::string& line);

  const Scene& scene_;
  MapView map_;
  const View& view_;
  Terminal terminal_;
  bool walled_;
  bool scaled_;
  Colour route_colour_ = kRoute;
  bool has_pointers_ = false;  ///< Whether a one-way cell or fence is shown.
  std::vector<Dot> dots_;
  std::vector<std::string> key_;
};

/// Points the way that a one-way cell or fence may be passed.
[[nodiscard]] std::string pointer(Point way, Terminal terminal);

}  // namespace wayfield::draw
