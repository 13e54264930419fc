// Reads a table of grades and their costs.

#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "io/text/columns.hpp"
#include "io/text/message.hpp"
#include "wayfield/io.hpp"

namespace wayfield {

std::vector<GradeCost> load_walk_table(const std::filesystem::path& file) {
  // A column headed slope may be in degrees, or a fraction, so it is not taken for grades.
  constexpr std::array kColumns = {
      io::Column{"grade grade_percent grade_pct slope_percent slope_pct"}, io::Column{"cost"}};
  io::Source source(file);
  return io::within_memory(source.name(), [&] {
    std::map<double, std::pair<double, std::size_t>> rows;  // The cost and line of each grade.
    io::read_columns(source, kColumns, [&](const io::Record& record) {
      const double grade = record.numbers[0];
      const double cost = record.numbers[1];
      if (!(std::abs(grade) <= kMaxAmount)) {
        source.fail(record.line,
                    io::concat("the grade is ", grade, ", but must be a finite number"));
      }
      if (!(cost >= 0 && cost <= kMaxAmount)) {
        source.fail(record.line,
                    io::concat("the cost is ", cost, ", but must be from 0 to 1e50. To bar steep ",
                               "grades, leave out their rows"));
      }
      const auto [known, line] = rows.try_emplace(grade, cost, record.line).first->second;
      if (known == cost) return;
      source.fail(
          record.line,
          io::concat("the grade ", grade, " costs ", cost, " here, but ", known, " on line ", line,
                     ". For a jump in cost, move one of the two grades a little"));
    });
    if (rows.size() < 2) source.fail("needs at least two grades, since any outside them is barred");
    std::vector<GradeCost> table;
    table.reserve(rows.size());
    for (const auto& [grade, row] : rows) table.push_back({grade, row.first});
    return table;
  });
}

}  // namespace wayfield
