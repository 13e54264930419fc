#include <cmath>
#include <string>
#include <vector>

#include "io/text/number.hpp"
#include "io/write/raster.hpp"

namespace wayfield::io {
namespace {

struct Punctuation {
  std::string_view before;
  std::string_view between_rows;
  std::string_view after;
  std::string_view infinity;
};

void write_rows(Sink& file, const Raster& raster, const Punctuation& marks) {
  std::vector<double> row(raster.width);
  std::string text;
  for (std::size_t y = 0; y < raster.height; ++y) {
    raster.fill_row(y, row);
    text = y == 0 ? marks.before : marks.between_rows;
    for (const double value : row) {
      if (std::isfinite(value)) {
        append_number(text, value);
      } else {
        text += marks.infinity;
      }
      text += ',';
    }
    text.pop_back();
    if (y + 1 == raster.height) text += marks.after;
    file.write(text);
  }
}

}  // namespace

void write_csv(Sink& file, const Raster& raster) {
  write_rows(file, raster, {"", "\n", "\n", "inf"});
}

void write_json(Sink& file, const Raster& raster) {
  if (raster.height == 0) file.write("[]\n");
  write_rows(file, raster, {"[[", "],\n [", "]]\n", "null"});
}

void write_numbers(Sink& file, const Raster& raster, FileFormat format) {
  (format == FileFormat::csv    ? write_csv
   : format == FileFormat::json ? write_json
                                : write_npy)(file, raster);
}

}  // namespace wayfield::io
