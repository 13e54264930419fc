#include <memory>

#include "kernels/kernels.hpp"
#include "kernels/space/block_search.hpp"
#include "kernels/space/race.hpp"

namespace wayfield::detail {
namespace {

/// Routes among the walls of a volume: by voxels, and by blocks if those prove too many.
class SpaceSearch final : public Kernel {
 public:
  SpaceSearch(Model& model, CellLabels& /*labels*/)
      : isa_(model.isa()), courses_{{{model, false}, {model, true}}}, race_(courses_) {}

  void begin(const Task& task) override {
    by_blocks_.reset();
    for (space::Course& course : courses_) course.assign(task);
    if (countable()) race_.begin();
  }

  Progress advance(Budget& budget) override {
    if (!countable()) return Progress::gave_up;
    if (!by_blocks_) {
      const Progress progress = race_.advance(budget, isa_);
      if (progress != Progress::gave_up) return progress;
      by_blocks_ = std::make_unique<space::BlockSearch>(race_.leader(), race_.bound(), isa_);
    }
    return by_blocks_->advance(budget);
  }

  [[nodiscard]] int arrivals() const override {
    return (by_blocks_ ? by_blocks_->found() : race_.found()) ? 1 : 0;
  }

  void trace(int /*arrival*/, Way& way) override {
    by_blocks_ ? by_blocks_->trace(way) : race_.trace(way);
    way.arrival.cost = courses_[0].cost_of(way);
  }

 private:
  [[nodiscard]] bool countable() const { return courses_[0].flight().spans(courses_[0].size()); }

  Isa isa_;
  std::array<space::Course, 2> courses_;
  space::Race race_;
  std::unique_ptr<space::BlockSearch> by_blocks_;
};

}  // namespace

const KernelType kSpaceSearch{kFloors | kVoxels | kClimbs | kDiagonals | kMixedLengths |
                                  kOblongCells | kLinks | kFineLinks | kBlockedCells,
                              make_kernel<SpaceSearch>};

}  // namespace wayfield::detail
