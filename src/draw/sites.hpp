#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "draw/key.hpp"
#include "draw/plane.hpp"

namespace wayfield::draw {

/// How a scene's places and stairs show in a view: as marks, or as areas, and with their names.
/// The scene and the view must outlive it.
class Sites {
 public:
  Sites(const View& view, const Scene& scene);
  Sites(const Sites&) = delete;
  Sites& operator=(const Sites&) = delete;

  /// On a canvas of the view's size.
  void draw_areas(Canvas& canvas) const;
  void draw_marks_and_names(const Pen& pen) const;
  void explain(Key& key) const;

 private:
  struct Label {
    std::string text;
    Box box;
    Colour colour;
  };

  /// Gives the cells' pixels to a new area.
  void add_area(std::span<const Cell> cells, Mark kind);
  [[nodiscard]] std::optional<std::size_t> area_at(Cell cell) const;
  /// Marks those of them that lie in no area, and that touch none of the others.
  void add_marks(Places places);
  void add_labels();
  /// In the best of the boxes round a centre, and `inside` on it too. False if none has room.
  bool add_label(Label label, Point centre, bool inside);

  const Scene& scene_;
  const View& view_;
  bool of_network_;             ///< Then its starts are ends too.
  std::optional<Plane> areas_;  ///< For each pixel, a position in `kinds_`.
  std::vector<Mark> kinds_;
  std::deque<std::vector<Cell>> marked_cells_;
  std::vector<Places> marks_;
  std::vector<Label> labels_;
  std::vector<Point> centres_;  ///< Labels hide these and the routes as little as they can.
  std::vector<Point> routes_;
  std::size_t unnamed_ = 0;  ///< Places whose names found no room.
  bool numbered_ = false;    ///< Whether a number stands for a name that cannot be written.
};

}  // namespace wayfield::draw
