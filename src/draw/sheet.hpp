#pragma once

#include <optional>
#include <vector>

#include "draw/coordinates.hpp"
#include "draw/facet.hpp"
#include "draw/heading.hpp"
#include "draw/key.hpp"

namespace wayfield::draw {

/// Throws `Error` for one that `PictureOptions` does not allow.
void check_picture_size(int size);

[[nodiscard]] int width_of(const Heading& heading);
/// Above a panel whose top left is at `corner`.
void write_heading(Canvas& page, Cell corner, const Heading& heading);

/// The page: blocks in rows, each a view of the same cells under a heading, and a key below. A
/// block is one panel, or a labelled panel for each facet of a volume. A bare page has only the
/// panels.
class Sheet {
 public:
  /// `subject` holds the cells that must be seen.
  Sheet(MapView map, std::span<const Facet> facets, Rect subject, std::vector<Heading> headings,
        PictureOptions options);
  Sheet(const Sheet&) = delete;
  Sheet& operator=(const Sheet&) = delete;

  /// Panels are numbered block by block.
  [[nodiscard]] const View& view(std::size_t panel) const { return views_[panel % views_.size()]; }

  /// Everything but the panels. It adds to the key which cells are shown, if not all are.
  [[nodiscard]] Canvas page(Key key) const;
  /// Puts a panel's picture on the page with its coordinates, and gives the pen for its marks.
  [[nodiscard]] Pen place(Canvas& page, std::size_t panel, const Canvas& picture) const;

  [[nodiscard]] Cell corner_of(std::size_t panel) const;

 private:
  /// Returns how many go in a row.
  int add_views(MapView map, Rect subject, double size);
  void arrange(int columns);
  [[nodiscard]] Cell corner_of_block(std::size_t block) const;

  std::span<const Facet> facets_;
  std::vector<Heading> headings_;
  bool bare_;
  int columns_ = 1;           ///< Of blocks.
  std::vector<View> views_;   ///< Of one block.
  std::vector<Cell> places_;  ///< Of each of those, from the block's corner.
  Cell block_{};              ///< Its size.
  bool whole_ = true;
  std::optional<Graticule> graticule_;
  Cell border_{};  ///< The room for coordinates, to the left of each panel and below it.
};

}  // namespace wayfield::draw
