#include "report.hpp"

#include <fmt/ostream.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace wayfield::bench {
namespace {

struct Row {
  Event event;
  std::vector<double> speeds{};
  double log_seconds = 0;
  double log_speed = 0;

  [[nodiscard]] double mean(double log_sum) const {
    return std::exp(log_sum / double(speeds.size()));
  }
};

std::vector<Row> rows_of(std::span<const Result> results) {
  std::vector<Row> rows;
  for (const Result& result : results) {
    auto row =
        std::ranges::find(rows, result.event.work, [](const Row& one) { return one.event.work; });
    if (row == rows.end()) row = rows.insert(row, {result.event});
    row->speeds.push_back(result.baseline_seconds / result.our_seconds);
    row->log_seconds += std::log(result.our_seconds);
    row->log_speed += std::log(row->speeds.back());
  }
  return rows;
}

std::string figure(double value) {
  return fmt::format("{:.{}f}", value, value < 10 ? 2 : value < 100 ? 1 : 0);
}

std::string duration(double seconds) {
  return seconds < 1e-3 ? figure(seconds * 1e6) + " µs" : figure(seconds * 1e3) + " ms";
}

}  // namespace

void write_table(std::ostream& out, std::span<const Result> results) {
  out << "| work | time | against | speed | worst map |\n| --- | --: | --- | --: | --: |\n";
  for (const Row& row : rows_of(results)) {
    fmt::print(out, "| {} | {} | {} | {}x | {} |\n", row.event.work,
               duration(row.mean(row.log_seconds)), row.event.baseline,
               figure(row.mean(row.log_speed)),
               row.speeds.size() > 1 ? figure(std::ranges::min(row.speeds)) + "x" : "");
  }
}

void write_plot(std::ostream& out, std::span<const Result> results) {
  std::vector<Row> rows = rows_of(results);
  std::erase_if(rows, [](const Row& row) { return !row.event.baseline.starts_with("textbook"); });
  constexpr int kLeft = 290;
  constexpr int kTop = 56;
  constexpr int kRowHeight = 26;
  constexpr int kDecade = 95;
  constexpr int kDecades = 5;
  const int bottom = kTop + kRowHeight * int(rows.size());
  const auto x_of = [](double speed) {
    return kLeft + kDecade * std::clamp<double>(std::log10(speed), 0, kDecades);
  };

  fmt::print(
      out,
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="840" height="{}" font-family="sans-serif" font-size="13" fill="#24292f">
<rect width="100%" height="100%" fill="white"/>
<text x="16" y="26" font-size="15" font-weight="bold">Times faster than a textbook search</text>
<text x="16" y="44" fill="#57606a">A bar is the geometric mean, and a dot is one map.</text>
)",
      bottom + 32);
  for (int decade = 0; decade <= kDecades; ++decade) {
    fmt::print(
        out,
        R"(<path d="M{0} {1}V{2}" stroke="#d8dee4"/><text x="{0}" y="{3}" text-anchor="middle">{4}x</text>)"
        "\n",
        kLeft + kDecade * decade, kTop, bottom, bottom + 18, std::pow(10, decade));
  }
  int y = kTop + kRowHeight / 2;
  for (const Row& row : rows) {
    const double speed = row.mean(row.log_speed);
    fmt::print(out, R"(<text x="{}" y="{}" text-anchor="end">{}</text>)", kLeft - 10, y + 4,
               row.event.work);
    fmt::print(out, R"(<path d="M{} {}H{:.1f}" stroke="#8ec3ee" stroke-width="16"/>)", kLeft, y,
               x_of(speed));
    for (const double one : row.speeds) {
      fmt::print(out, R"(<circle cx="{:.1f}" cy="{}" r="2.5" fill="#0b5394"/>)", x_of(one), y);
    }
    fmt::print(out,
               R"(<text x="{:.1f}" y="{}" font-weight="bold">{}x</text>)"
               "\n",
               x_of(std::ranges::max(row.speeds)) + 8, y + 4, figure(speed));
    y += kRowHeight;
  }
  out << "</svg>\n";
}

}  // namespace wayfield::bench
