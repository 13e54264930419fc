#include "kernels/taut/taut_search.hpp"

#include <cmath>

#include "kernels/kernels.hpp"

namespace wayfield::detail {
namespace {

/// `kind` tells apart the knots that may be at one corner or cell.
std::uint64_t key_of(Cell place, unsigned kind) {
  return std::uint64_t(place.y) << 32 | std::uint64_t(place.x) << 4 | (kind + 1);
}

/// How far a cone may stray before it waits. One that strays only a little would soon be taken up
/// again, and the more so the further the search has been forced from the straight line.
double leeway(double left, double detour, double straight) {
  return 1 + 0.002 * left + detour * (0.25 + std::min(2.0, std::abs(detour) / (straight + 16)));
}

}  // namespace

/// Takes what one scan from a knot reports.
template <bool kShaped>
class TautSearch::Viewer {
 public:
  /// `ahead` is the least that the scan's own entry could lead to.
  Viewer(TautSearch& search, std::uint32_t number, Eye eye, double ahead)
      : search_(search),
        number_(number),
        eye_(eye),
        length_(search.knots_[number].length),
        paid_(kShaped ? search.knots_[number].paid : 0),
        leeway_(leeway(ahead - length_, ahead - search.least_, search.least_)),
        limit_(ahead + leeway_) {}

  [[nodiscard]] bool goes_on(Cone cone) {
    // It has strayed by no more than twice the way that it has come.
    if (--patience_ > 0 && 2 * (1 + cone.low) * cone.row <= leeway_) return true;
    const double ahead = length_ + search_.estimate_.through(eye_, cone);
    if (ahead <= limit_ && patience_ > 0) return true;
    search_.paused_.push({eye_, cone});
    search_.push(number_, ahead, std::uint32_t(search_.paused_.size() - 1));
    return false;
  }

  [[nodiscard]] bool corner(Frame frame, Cell corner, Point by, Wedges wedges) {
    const Scene& scene = search_.scene_;
    while (!(kShaped && scene.fenced()) && (wedges == kPastLeft || wedges == kPastRight)) {
      if (wedges == kPastRight) {
        frame = frame.transposed();
        corner = {corner.y, corner.x};
        by = {by.y, by.x};
        wedges = kPastLeft;
      }
      const Notch notch = notch_at<kShaped>(scene, frame, corner, by);
      const Rect sought = scene.side(frame).sought;
      if (notch.kind == Notch::Kind::open ||
          overlap(sought, {corner.x, corner.y, notch.size.x, notch.size.y})) {
        break;
      }
      if (notch.kind == Notch::Kind::dead) return true;
      corner = corner + notch.size;
      by = {by.x + notch.size.x, by.y + notch.size.y};
      if ((wedges = wedges_at<kShaped>(scene, frame, corner)) == 0) return true;
    }
    // Unless it turns back, a route that comes to a corner passes the cell beyond it.
    const Cell beyond = frame.cell_to_map(corner);
    if (wedges < kBackLeft &&
        search_.pockets_.skips(kShaped ? search_.grid_.wrapped(beyond) : beyond))
      return true;
    Cell place = frame.to_map(corner);
    if (kShaped && scene.wraps()) {
      const Cell period = scene.side(Frame()).period;
      if (period.x != 0) place.x = modulo(place.x, period.x);
      if (period.y != 0) place.y = modulo(place.y, period.y);
      corner = frame.from_map(place);
    }
    // Among fences it matters in which of its four cells a route comes to a corner.
    return search_.offer({length_ + search_.estimate_.length(frame, by), paid_, by, corner, number_,
                          0, frame, wedges},
                         key_of(place, kShaped && scene.fenced() ? frame.quadrant() : 0),
                         {double(corner.x), double(corner.y)});
  }

  void stretch(int first, int last, Cone cone) {
    search_.see_stretch(number_, eye_, first, last, {cone.low, cone.high, cone.row});
  }

 private:
  TautSearch& search_;
  const std::uint32_t number_;
  const Eye eye_;
  const double length_;
  const double paid_;
  const double leeway_;
  const double limit_;
  int patience_ = 64;  ///< So that one expansion stays small.
};

Progress TautSearch::advance(Budget& budget) {
  if (scene_.shaped() || linked_) return run<true>(budget);
  return with_isa(model_.isa(), [&] { return run<false>(budget); });
}

// A bucket is not sorted, so as in `best_first` a knot may be replaced after it was expanded, and
// the search ends when no bucket under the bound is left.
template <bool kShaped>
Progress TautSearch::run(Budget& budget) {
  for (Entry entry{}; budget > 0;) {
    if (!queue_.pop(bucket_of(bound_), entry)) return Progress::ended;
    const Knot& knot = knots_[entry.knot];
    if (knot.outdated || entry.total * kClearly >= bound_) continue;
    --budget;
    if (task_.watcher != nullptr && entry.paused == 0)
      tell(SearchEvent::Kind::expanded, knot, entry.total);
    expand<kShaped>(entry);
  }
  return Progress::running;
}

template <bool kShaped>
void TautSearch::expand(Entry entry) {
  const Knot knot = knots_[entry.knot];
  double ahead = entry.total;
  looks_.clear();
  if (entry.paused != 0) {
    looks_.add(paused_[entry.paused]);
  } else if (knot.kind == Knot::Kind::corner) {
    looks_.add_wedges<kShaped>(scene_, {knot.frame, knot.at}, knot.by, knot.wedges);
  } else {
    if (knot.kind != Knot::Kind::start) take_links(entry.knot);
    if (knot.kind != Knot::Kind::link_entry)
      looks_.add_around({knot.at, knot.kind == Knot::Kind::start ? knot.by : Point{}});
  }
  if constexpr (kShaped) ahead = std::max(knot.length, ahead - knot.paid);
  for (const auto& [eye, cone] : looks_.all()) {
    Viewer<kShaped> viewer(*this, entry.knot, eye, ahead);
    Scan<kShaped, Viewer<kShaped>>(scene_, eye, viewer, scan_memory_).run(cone);
  }
}

void TautSearch::push(std::uint32_t knot, double ahead, std::uint32_t paused) {
  const double paid = knots_[knot].paid;
  const Entry entry{paid + ahead, knot, paused};
  if (entry.total >= bound_) return;
  const auto bucket = std::max(bucket_of(entry.total), queue_.current());
  // After so dear a link, lengths no longer show in the total.
  if (paid > 0x1p40) [[unlikely]] {
    return queue_.push_in_order(bucket, entry, ahead);
  }
  queue_.push(bucket, entry, entry.total);
}

bool TautSearch::offer(const Knot& knot, std::uint64_t key, Point point) {
  std::uint32_t& label = labels_[key];
  if (label != KnotLabels::kNone) {
    Knot& known = knots_[label];
    const double extra = (knot.paid - known.paid) + (knot.length - known.length);
    if (extra >= knot.length * (1 - kClearly)) return extra <= 1e-9 * (knot.paid + knot.length);
    known.outdated = true;
  }
  label = std::uint32_t(knots_.size());
  knots_.push(knot);
  const double ahead = knot.length + estimate_.from(knot.frame, point);
  push(label, ahead, 0);
  if (task_.watcher != nullptr) tell(SearchEvent::Kind::reached, knots_[label], knot.paid + ahead);
  return true;
}

void TautSearch::offer_centre(const Knot& knot) {
  offer(knot, key_of(knot.at, 4), knot.frame.from_map(point_of({knot.at})));
}

const KernelType kTautSearch{kTautGround | kBlockedCells | kWatcher, make_kernel<TautSearch>, true};

}  // namespace wayfield::detail
