#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "draw/marks.hpp"
#include "draw/scale.hpp"

namespace wayfield::draw {

/// What a picture's marks and colours mean: entries in rows, wrapped as words are.
/// A label that is there already is not added again.
class Key {
 public:
  /// Draws from the middle of the entry's left edge.
  using Painter = std::function<void(Canvas&, Cell)>;

  void add_symbol(const std::string& label, int width, const Painter& paint);
  void add_mark(const std::string& label, Mark mark);
  /// The lines are in pixels from the middle of the symbol.
  void add_lines(const std::string& label, const std::vector<Polyline>& lines, const Nib& nib);
  void add_line(const std::string& label, const Nib& nib);
  void add_swatch(const std::string& label, Colour colour, std::optional<Colour> rim = {});
  /// A short ramp with no numbers.
  void add_ramp(const std::string& label, const Ramp& ramp);
  void add_scale(const Scale& scale);
  /// It begins a row of its own, and all that is added later follows it.
  /// It is drawn `width` pixels long.
  void add_bar(const ScaleBar& bar, double width);
  void add_note(const std::string& text);

  /// That of the widest entry.
  [[nodiscard]] int least_width() const;
  [[nodiscard]] int height(int width) const;
  void draw(Canvas& canvas, Cell corner, int width) const;

 private:
  struct Entry {
    std::string label;
    int width;
    int depth;  ///< Below that middle.
    Painter paint;
    bool begins_row = false;
  };

  void add(Entry entry);
  [[nodiscard]] std::vector<Cell> places(int width) const;

  std::vector<Entry> entries_;
};

}  // namespace wayfield::draw
