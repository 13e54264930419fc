#pragma once

#include <optional>
#include <vector>

#include "draw/coordinates.hpp"
#include "draw/heading.hpp"
#include "draw/key.hpp"

namespace wayfield::draw {

/// Throws `Error` for one that `PictureOptions` does not allow.
void check_picture_size(int size);

[[nodiscard]] int width_of(const Heading& heading);
/// Above a panel whose top left is at `corner`.
void write_heading(Canvas& page, Cell corner, const Heading& heading);

/// The page: panels in rows, each a view of the same cells under a heading, and a key below.
/// A bare one has only the panels.
class Sheet {
 public:
  /// `subject` holds the cells that must be seen.
  Sheet(MapView map, Rect subject, std::vector<Heading> headings, PictureOptions options);
  Sheet(const Sheet&) = delete;
  Sheet& operator=(const Sheet&) = delete;

  [[nodiscard]] const View& view() const { return view_; }

  /// Everything but the panels. It adds to the key which cells are shown, if not all are.
  [[nodiscard]] Canvas page(Key key) const;
  /// Puts a panel's picture on the page with its coordinates, and gives the pen for its marks.
  [[nodiscard]] Pen place(Canvas& page, std::size_t panel, const Canvas& picture) const;

  [[nodiscard]] Cell corner_of(std::size_t panel) const;

 private:
  std::vector<Heading> headings_;
  bool bare_;
  int columns_;
  View view_;
  bool whole_;
  int column_width_;
  std::optional<Graticule> graticule_;
  Cell border_{};  ///< The room for coordinates, to the left of each panel and below it.
};

}  // namespace wayfield::draw
