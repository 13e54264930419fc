// Exact fields at any angle among walls. Each corner scans the wedges in which a string round it
// stays taut, and claims the centres that it sees. Every few rows a cone loses the rays that others
// have beaten, so that it keeps close to what is truly its own.

#include "kernels/kernels.hpp"
#include "kernels/taut/bend_search.hpp"
#include "kernels/taut/looks.hpp"

namespace wayfield::detail {
namespace {

class TautField final : public BendSearch {
 public:
  TautField(Model& model, CellLabels& labels) : BendSearch(model, labels) {}

  void begin(const Task& task) override {
    BendSearch::begin(task);
    scene_.seek_everything();
    paused_.clear();
    const std::uint64_t slots =
        (grid_.shape.width + 1ULL) * (grid_.shape.height + 1ULL) * (scene_.fenced() ? 4 : 1);
    if (best_.size() < slots) best_ = Buffer<std::uint32_t>(slots);
  }
  [[nodiscard]] int arrivals() const override { return 0; }
  void trace(int /*arrival*/, Way& /*way*/) override {}

 private:
  /// An entry's note under this is a corner's frame and wedges. From it on, it numbers a cone.
  static constexpr std::uint32_t kFirstPaused = Frame::kCount * 16;

  /// Takes what the scans from one eye report.
  struct Viewer {
    TautField& field;
    std::uint32_t bend;
    Eye eye;
    double limit;  ///< A cone that has come further waits for its turn.

    [[nodiscard]] bool goes_on(Cone cone) const { return field.sift(*this, cone); }
    [[nodiscard]] bool corner(Frame frame, Cell corner, Point by, Wedges wedges) const {
      return field.offer(bend, frame, corner, by, wedges);
    }
    void stretch(int first, int last, Cone cone) const { field.see(*this, first, last, cone); }
  };

  Budget look(Entry entry) override {
    const Bend& bend = bends_[entry.bend];
    const bool resumed = entry.note >= kFirstPaused;
    if (bend.kind == Bend::Kind::corner && is_beaten(entry.bend)) return 0;
    if (!resumed) tell(SearchEvent::Kind::expanded, entry.bend, entry.total);
    looks_.clear();
    if (resumed) {
      looks_.add(paused_[entry.note - kFirstPaused]);
    } else if (bend.kind != Bend::Kind::corner) {
      looks_.add_around(tree().arrival(bend));
    } else {
      const Frame frame(entry.note % Frame::kCount);
      looks_.add_wedges<true>(scene_, {frame, frame.from_map(corner_at(bend.at))},
                              frame.from_map(bend.by), Wedges(entry.note / Frame::kCount));
    }
    work_ = 0;
    for (const auto& [eye, cone] : looks_.all()) {
      // The further a cone has come, the more likely it is to go on.
      const double come = length_to(eye, cone);
      const double limit = come + std::min(16 + come / 2, 64.0);
      if (scene_.shaped()) {
        follow<true>({*this, entry.bend, eye, limit}, cone);
      } else {
        follow<false>({*this, entry.bend, eye, limit}, cone);
      }
    }
    return 1 + work_ / 8;
  }

  template <bool kShaped>
  void follow(const Viewer& viewer, Cone first) {
    Scan<kShaped, const Viewer> scan(scene_, viewer.eye, viewer, scan_memory_);
    if (first.row == 0 || sift(viewer, first)) scan.run(first);
    while (!narrowed_.empty()) scan.run(narrowed_.pop());
  }

  /// From an eye to the nearest point that a cone has come to.
  [[nodiscard]] double length_to(Eye eye, Cone cone) const {
    const double down = std::max(0.0, cone.row - eye.inset.y);
    return gauge_.in(eye.frame).length({cone.low * down, down});
  }

  /// True if a cone may go on as it is. Else what is left of it waits, here or on the frontier.
  WAYFIELD_NOINLINE bool sift(const Viewer& viewer, Cone cone) {
    const Eye eye = viewer.eye;
    const double so_far = bends_[viewer.bend].length;
    pieces_.assign(1, cone);
    if (cone.high != 0 && cone.row >= 2) {
      const Gauge gauge = gauge_.in(eye.frame);
      const double down = cone.row - 0.5 - eye.inset.y;
      const int first = int(std::floor(cone.low * down + eye.inset.x - 0.5));
      const int last = int(std::ceil(cone.high * down + eye.inset.x - 0.5));
      const auto rays = [&](Point by) { return Tangent{by, so_far + gauge.length(by)}; };
      drop_beaten(eye.frame, eye.cell + Cell{first, cone.row - 1}, last + 1 - first,
                  {first + 0.5 - eye.inset.x, down}, viewer.bend, rays, pieces_);
    }
    for (const Cone piece : pieces_) {
      const double come = length_to(eye, piece);
      if (total(bends_[viewer.bend].paid, so_far + come) >= bound_) continue;
      if (come > viewer.limit) {
        push(viewer.bend, so_far + come, kFirstPaused + std::uint32_t(paused_.size()));
        paused_.push({eye, piece});
      } else if (piece.low == cone.low && piece.high == cone.high) {
        return true;
      } else {
        narrowed_.push(piece);
      }
    }
    return false;
  }

  void see(const Viewer& viewer, int first, int last, Cone cone) {
    const Eye eye = viewer.eye;
    const double down = cone.row + 0.5 - eye.inset.y;
    const auto across = [&](int column) { return column + 0.5 - eye.inset.x; };
    work_ += 2 + std::max(0, last - first);
    if (down <= 0) return;
    while (first <= last && across(first) / down < cone.low) ++first;
    while (first <= last && across(last) / down > cone.high) --last;
    if (first > last) return;
    claim_row(eye.frame, eye.cell + Cell{first, cone.row}, last + 1 - first, {across(first), down},
              viewer.bend);
  }

  [[nodiscard]] static Cell corner_at(Point point) {
    return {int(std::ceil(point.x)), int(std::ceil(point.y))};
  }

  /// Among fences it matters in which of its four cells a route comes to a corner.
  [[nodiscard]] std::size_t slot_of(const Bend& bend) const {
    const auto [x, y] = corner_at(bend.at);
    const std::size_t corner =
        std::size_t(y) * (std::size_t(grid_.shape.width) + 1) + std::size_t(x);
    if (!scene_.fenced()) return corner;
    const auto before = [&](double by) { return by > 0 || (by == 0 && bend.side < 0) ? 1U : 0U; };
    return 4 * corner + before(bend.by.x) + 2 * before(bend.by.y);
  }

  /// The best way to a corner may be one that cannot turn there, and so has left no bend.
  [[nodiscard]] bool is_beaten(std::uint32_t number) {
    const Bend& bend = bends_[number];
    return best_[slot_of(bend)] != number ||
           lead_over(grid_.shape.id(tree().arrival(bend).cell), bend.paid, bend.length) >
               gauge_.length({0.501, 0.501}) + 1e-9 * bend.length;
  }

  /// False if a way to the corner is known that is clearly cheaper.
  WAYFIELD_NOINLINE bool offer(std::uint32_t parent, Frame frame, Cell corner, Point by,
                               Wedges wedges) {
    Cell place = frame.to_map(corner);
    const Cell period = scene_.side(Frame()).period;
    if (period.x != 0) place.x = modulo(place.x, period.x);
    if (period.y != 0) place.y = modulo(place.y, period.y);
    const Bend& from = bends_[parent];
    by = frame.to_map(by);
    const Bend bend{.at = {place.x - 0.5, place.y - 0.5},
                    .by = by,
                    .length = from.length + gauge_.length(by),
                    .paid = from.paid,
                    .parent = parent,
                    .start = from.start,
                    .kind = Bend::Kind::corner,
                    .side = std::int16_t(by.x == 0 ? -frame.toward().x : -frame.toward().y)};
    // The slots are never cleared, so one counts only if its bend leads back to it.
    const std::size_t slot = slot_of(bend);
    if (const std::uint32_t known = best_[slot];
        known < bends_.size() && bends_[known].at == bend.at && slot_of(bends_[known]) == slot) {
      const double lead = lead_over(bends_[known], bend.paid, bend.length);
      if (!is_gain(lead, bend.length)) return lead <= 1e-9 * bend.length;
    }
    const std::uint32_t number = best_[slot] = add(bend);
    push(number, bend.length, std::uint32_t(frame.number() + Frame::kCount * wedges));
    tell(SearchEvent::Kind::reached, number, 0);
    return true;
  }

  Buffer<std::uint32_t> best_;  ///< The bend at each corner.
  Pile<Look> paused_;
  Looks looks_{2};  ///< A flat cone would cover many cells before it is first sifted.
  Pile<Cone> narrowed_;
  std::vector<Cone> pieces_;
  ScanMemory scan_memory_;
  Budget work_ = 0;  ///< Of the present look, in cells.
};

}  // namespace

const KernelType kTautField{kTautGround | kBlockedCells | kWatcher | kEveryGoal | kStartCosts,
                            make_kernel<TautField>, true};

}  // namespace wayfield::detail
