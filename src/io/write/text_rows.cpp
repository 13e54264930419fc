#include <cmath>
#include <string>
#include <vector>

#include "io/text/message.hpp"
#include "io/text/number.hpp"
#include "io/write/raster.hpp"

namespace wayfield::io {
namespace {

struct Punctuation {
  std::string_view before;
  std::string_view between_rows;
  std::string_view after;
  std::string_view infinity;
  std::string_view between_floors{};
};

void write_rows(Sink& file, const Raster& raster, const Punctuation& marks) {
  std::vector<double> row(raster.width);
  std::string text;
  for (std::size_t y = 0; y < raster.height; ++y) {
    raster.fill_row(y, row);
    const bool opens_floor = raster.floors > 0 && y % (raster.height / raster.floors) == 0;
    text = y == 0 ? marks.before : opens_floor ? marks.between_floors : marks.between_rows;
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

void write_voxel_rows(Sink& file, const Raster& raster) {
  const std::size_t rows = raster.height / raster.floors;
  std::vector<double> row(raster.width);
  std::string text = "x,y,z,value\n";
  for (std::size_t y = 0; y < raster.height; ++y) {
    raster.fill_row(y, row);
    const std::string middle = concat(",", y % rows, ",", y / rows, ",");
    for (std::size_t x = 0; x < row.size(); ++x) {
      append_number(text.append(std::to_string(x)).append(middle),
                    std::isfinite(row[x]) ? row[x] : kInfinity);
      text += '\n';
    }
    file.write(text);
    text.clear();
  }
}

}  // namespace

void write_csv(Sink& file, const Raster& raster) {
  if (raster.floors > 0) return write_voxel_rows(file, raster);
  write_rows(file, raster, {"", "\n", "\n", "inf"});
}

void write_json(Sink& file, const Raster& raster) {
  if (raster.height == 0) file.write("[]\n");
  write_rows(file, raster,
             raster.floors == 0 ? Punctuation{"[[", "],\n [", "]]\n", "null"}
                                : Punctuation{"[[[", "],\n  [", "]]]\n", "null", "]],\n [["});
}

void write_numbers(Sink& file, const Raster& raster, FileFormat format) {
  (format == FileFormat::csv    ? write_csv
   : format == FileFormat::json ? write_json
                                : write_npy)(file, raster);
}

}  // namespace wayfield::io
