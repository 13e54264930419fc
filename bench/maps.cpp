#include "maps.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <vector>

namespace wayfield::bench {
namespace {

/// From 0 to 1, by SplitMix64's mixing steps.
double chance(int x, int y, int salt = 0) {
  auto bits = std::uint64_t(x) * 0x9E3779B97F4A7C15 + std::uint64_t(y) * 0xD1B54A32D192ED03 +
              std::uint64_t(salt) * 0x8CB92BA72F3D8DD7;
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
  return double(bits >> 11) * 0x1p-53;
}

template <class T, class Value>
std::vector<T> layer(int side, const Value& value) {
  std::vector<T> values;
  values.reserve(std::size_t(side) * std::size_t(side));
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) values.push_back(T(value(x, y)));
  }
  return values;
}

template <class IsWall>
Grid walls(int side, const IsWall& is_wall) {
  return Grid({side, side, layer<std::uint8_t>(side, is_wall)});
}

constexpr std::array<Cell, 4> kWays{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// Digs depth first. With `loops`, it also digs on through the end of each dead end.
Grid dig_maze(int side, int corridor, bool loops) {
  Grid grid = walls(side, [](int, int) { return true; });
  const int pitch = corridor + 1;
  const Rect rooms{0, 0, (side - 1) / pitch, (side - 1) / pitch};
  const auto corner = [&](Cell room) { return Cell{1 + room.x * pitch, 1 + room.y * pitch}; };
  const auto dig = [&](Cell from, Cell to) {
    const Cell first = corner({std::min(from.x, to.x), std::min(from.y, to.y)});
    grid.set_blocked({first.x, first.y, corridor + std::abs(to.x - from.x) * pitch,
                      corridor + std::abs(to.y - from.y) * pitch},
                     false);
  };
  std::vector<Cell> trail{{rooms.width / 2, rooms.height / 2}};
  bool just_dug = false;
  for (int step = 0; !trail.empty(); ++step) {
    const Cell room = trail.back();
    std::vector<Cell> undug;
    std::vector<Cell> others;
    for (const Cell way : kWays) {
      const Cell next{room.x + way.x, room.y + way.y};
      if (!rooms.contains(next) || (trail.size() > 1 && next == trail[trail.size() - 2])) continue;
      (grid.blocked(corner(next)) ? undug : others).push_back(next);
    }
    const auto any = [&](const auto& cells) {
      return cells[std::size_t(chance(step, 0) * double(cells.size()))];
    };
    if (undug.empty()) {
      if (loops && just_dug) dig(room, any(others));
      trail.pop_back();
    } else {
      trail.push_back(any(undug));
      dig(room, trail.back());
    }
    just_dug = !undug.empty();
  }
  return grid;
}

}  // namespace

double rolling(Cell cell, double scale) {
  double sum = 0;
  for (int octave = 0; octave < 4; ++octave) {
    const double x = cell.x / scale * (1 << octave);
    const double y = cell.y / scale * (1 << octave);
    const auto eased = [](double at) {
      const double part = at - std::floor(at);
      return part * part * (3 - 2 * part);
    };
    const auto along = [&](int row) {
      return std::lerp(chance(int(x), row, octave), chance(int(x) + 1, row, octave), eased(x));
    };
    sum += std::lerp(along(int(y)), along(int(y) + 1), eased(y)) / (2 << octave);
  }
  return sum * 16 / 15;
}

Grid noise_map(int side, double share_blocked) {
  return walls(side, [&](int x, int y) { return chance(x, y) < share_blocked; });
}

Grid rooms_map(int side, int room) {
  return walls(side, [&](int x, int y) {
    const auto door = [&](int along, int salt) {
      const double place = chance(x / room, y / room, salt) * 1.25;  // Past 1, there is none.
      return along % room == 1 + int(place * (room - 1));
    };
    return (x % room == 0 && !door(y, 1)) || (y % room == 0 && !door(x, 2));
  });
}

Grid maze_map(int side, int corridor) { return dig_maze(side, corridor, false); }

Grid pacman_map(int side) { return dig_maze(side, 1, true); }

Grid caves_map(int side) {
  return walls(side, [](int x, int y) { return rolling({x, y}, 64) > 0.55; });
}

Grid city_map(int side) {
  constexpr int kPlot = 48;
  return walls(side, [](int x, int y) {
    const auto drawn = [&](int salt) { return chance(x / kPlot, y / kPlot, salt); };
    const double angle = drawn(0) * std::numbers::pi;
    const double across = x % kPlot - kPlot / 2.0;
    const double down = y % kPlot - kPlot / 2.0;
    return std::abs(across * std::cos(angle) + down * std::sin(angle)) < 10 + 14 * drawn(1) &&
           std::abs(down * std::cos(angle) - across * std::sin(angle)) < 6 + 14 * drawn(2);
  });
}

Grid warehouse_map(int columns, int rows, int aisle) {
  const int end = 25 * aisle;
  Grid grid(2 * end + columns * (10 + aisle) - aisle, rows * (2 + aisle) + aisle);
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      grid.set_blocked({end + column * (10 + aisle), aisle + row * (2 + aisle), 10, 2}, true);
    }
  }
  return grid;
}

Grid cost_noise_map(int side) {
  const auto cost = [](int x, int y) { return 1 + 9 * chance(x, y); };
  return Grid({.width = side, .height = side, .costs = layer<float>(side, cost)});
}

Grid cost_patches_map(int side) {
  const auto cost = [](int x, int y) {
    constexpr std::array kCosts{1, 3, 10, 2, 5};
    return kCosts[std::size_t(rolling({x, y}, 128) * 12) % kCosts.size()];
  };
  return Grid({.width = side, .height = side, .costs = layer<float>(side, cost)});
}

Grid hills_map(int side) {
  const auto height = [](int x, int y) {
    return std::floor(60 * rolling({x, y}, 128) + 3.5 * chance(x, y));
  };
  return Grid({.width = side, .height = side, .heights = layer<float>(side, height)});
}

Grid elevation_model(int width, int height) {
  std::vector<float> heights;
  heights.reserve(std::size_t(width) * std::size_t(height));
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      heights.push_back(float(4000 * rolling({x, y}, 512) + 300 * rolling({x, y}, 32)));
    }
  }
  return Grid(
      {.width = width, .height = height, .heights = std::move(heights), .cell_sizes = {{30, 30}}});
}

std::string hill_puzzle(int columns) {
  constexpr int kRows = 41;
  const Cell summit{columns - 23, kRows / 2};
  const auto letter = [&](int x, int y) {
    if (x < 2) return x == 1 ? 'b' : y == kRows / 2 ? 'S' : 'a';
    if (Cell{x, y} == summit) return 'E';
    // Each turn of the ramp is three cells wide and four letters high.
    const double turn = std::atan2(y - summit.y, x - summit.x) / (2 * std::numbers::pi) + 0.5;
    const double out = std::hypot(x - summit.x, y - summit.y);
    const int below = int(4 * (std::floor(out / 3 - turn) + turn));
    if (below <= 'z' - 'd') return char('z' - std::max(0, below));
    return x > 4 && out > 21 && rolling({x, y}, 6) > 0.58 ? 'a' : 'c';
  };
  std::string text;
  for (int y = 0; y < kRows; ++y) {
    for (int x = 0; x < columns; ++x) text += letter(x, y);
    text += '\n';
  }
  return text;
}

}  // namespace wayfield::bench
