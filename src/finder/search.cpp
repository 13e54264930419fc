#include "wayfield/search.hpp"

#include <utility>

#include "base/access.hpp"
#include "finder/finder.hpp"

namespace wayfield {

struct detail::SearchData {
  std::unique_ptr<Finder> finder;
  Query query{};
  Watcher watcher{};
  std::uint64_t revision = 0;
};

Search::Search(const Pathfinder& pathfinder, Query query, Watcher watcher)
    : data_(std::make_unique<detail::SearchData>()) {
  data_->finder = detail::Access::inside(pathfinder)->sibling();
  data_->watcher = std::move(watcher);
  if (data_->watcher) {
    data_->finder->journey.watch(data_->watcher);
  } else {
    data_->finder->journey.go_in_slices();
  }
  restart(std::move(query));
}

Search::Search(Search&& other) noexcept = default;
Search& Search::operator=(Search&& other) noexcept = default;
Search::~Search() = default;

void Search::restart(Query query) {
  detail::Finder& finder = *data_->finder;
  data_->query = std::move(query);
  if (data_->watcher) data_->query.shortcuts = false;
  data_->revision = finder.model().grid().revision;
  finder.travel([&] { finder.journey.begin(data_->query); });
}

bool Search::advance(std::uint64_t expansions) {
  if (done()) return true;
  detail::Finder& finder = *data_->finder;
  const std::uint64_t known = std::exchange(data_->revision, finder.model().grid().revision);
  finder.travel([&] {
    if (known != data_->revision || finder.journey.table_changed()) {
      // What a watcher has heard cannot be taken back.
      if (data_->watcher) return finder.journey.fail(Status::stale);
      finder.journey.follow_edits(known);
    }
    finder.journey.advance(expansions);
  });
  return done();
}

void Search::cancel() {
  if (!done()) data_->finder->journey.fail(Status::cancelled);
}

bool Search::done() const { return data_->finder->journey.done(); }

const Route& Search::route() const { return data_->finder->journey.route(); }

}  // namespace wayfield
