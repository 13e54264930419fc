#include "grid/ranges.hpp"

#include <bit>
#include <limits>
#include <type_traits>

#include "base/cpu.hpp"

namespace wayfield::detail {
namespace {

constexpr std::size_t kBlock = 1024;

/// Numbers that are not negative sort as their bits do, and unlike them, the bits vectorise.
template <class T>
Range range_of(std::span<const T> costs) {
  using Bits = std::conditional_t<sizeof(T) == 4, std::int32_t, std::int64_t>;
  constexpr Bits kNone = std::bit_cast<Bits>(std::numeric_limits<T>::infinity());
  Bits least = kNone;
  Bits greatest = 0;
  for (const T cost : costs) {
    const Bits bits = std::bit_cast<Bits>(cost) & std::numeric_limits<Bits>::max();
    least = std::min(least, bits);
    greatest = std::max(greatest, bits & -Bits{bits < kNone});
  }
  return {std::bit_cast<T>(least), std::bit_cast<T>(greatest)};
}

Range range_of(std::span<const std::uint16_t> classes) {
  std::uint16_t greatest = 0;
  for (const std::uint16_t cell_class : classes) greatest = std::max(greatest, cell_class);
  return {0, double(greatest)};
}

template <class T>
void mend_tree(std::vector<Range>& tree, Shape shape, const T* layer, Rect area) {
  const std::size_t blocks = (shape.cells() + kBlock - 1) / kBlock;
  tree.resize(2 * blocks);
  // Whole rows are one stretch of the layer.
  const int rows = area.width == shape.width ? area.height : 1;
  const Isa isa = chosen_isa();
  std::size_t end = 0;
  for (int y = area.y; y < bottom(area); y += rows) {
    const std::size_t first = std::max(end, shape.id({area.x, y}) / kBlock);
    end = shape.id({right(area) - 1, y + rows - 1}) / kBlock + 1;
    if (first == end) continue;
    with_isa(isa, [&] {
      for (std::size_t block = first; block < end; ++block) {
        const std::size_t cells = std::min(kBlock, shape.cells() - block * kBlock);
        tree[blocks + block] = range_of(std::span(layer + block * kBlock, cells));
      }
    });
    for (std::size_t low = (blocks + first) / 2, high = (blocks + end - 1) / 2; high != 0;
         low /= 2, high /= 2) {
      for (std::size_t node = high; node >= low && node != 0; --node) {
        tree[node] = {std::min(tree[2 * node].least, tree[2 * node + 1].least),
                      std::max(tree[2 * node].greatest, tree[2 * node + 1].greatest)};
      }
    }
  }
}

/// A large prime stride spreads them over rows and columns alike.
std::vector<Cell> sample_of(Shape shape) {
  std::vector<Cell> sample(std::min<std::size_t>(shape.cells(), 256));
  for (std::size_t i = 0; i < sample.size(); ++i) {
    sample[i] = shape.cell(CellId(i * 2654435761ULL % shape.cells()));
  }
  return sample;
}

}  // namespace

double typical_low(std::vector<double> costs) {
  std::erase_if(costs, [](double cost) { return !(cost > 0 && cost < kInfinity); });
  if (costs.empty()) return 1;
  const auto low = costs.begin() + std::ssize(costs) / 16;
  std::ranges::nth_element(costs, low);
  return *low;
}

void Ranges::mend(Shape shape, LayerView costs, LayerView friction,
                  std::span<const std::uint16_t> classes, Rect area) {
  if (!classes.empty()) mend_tree(classes_, shape, classes.data(), area);
  friction.visit([&](const auto* layer) { mend_tree(friction_, shape, layer, area); });
  if (!costs) return;
  costs.visit([&](const auto* layer) { mend_tree(costs_, shape, layer, area); });
  if (sample_.empty()) sample_ = sample_of(shape);
  if (std::ranges::none_of(sample_, [&](Cell cell) { return area.contains(cell); })) return;
  std::vector<double> sampled(sample_.size());
  std::ranges::transform(sample_, sampled.begin(),
                         [&](Cell cell) { return costs.at(shape.id(cell), 1); });
  typical_low_cost_ = typical_low(std::move(sampled));
}

}  // namespace wayfield::detail
