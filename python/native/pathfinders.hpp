#pragma once

#include <algorithm>
#include <memory>
#include <tuple>
#include <vector>

#include "module.hpp"
#include "wayfield/error.hpp"
#include "wayfield/pathfinder.hpp"
#include "wayfield/window.hpp"

namespace wayfield::python {

/// One pathfinder to Python, and one for each thread that is inside it to the engine.
class Pathfinders {
 public:
  Pathfinders(GridHandle grid, Pathfinder first)
      : grid_(std::move(grid)), first_(std::move(first)) {}

  Pathfinders(Pathfinders&&) = default;
  Pathfinders(const Pathfinders&) = delete;

  struct Member {
    Pathfinder pathfinder;
    Query pair{};  ///< Kept, so that a plain query allocates only its answer.
  };

  /// The sole use of one member. It is made and ended with the GIL.
  class Loan {
   public:
    explicit Loan(Pathfinders& lender) : idle_(lender.idle_) {
      if (idle_.empty()) {
        idle_.reserve(++lender.members_);
        member_ = std::make_unique<Member>(Member{lender.first_});
      } else {
        member_ = std::move(idle_.back());
        idle_.pop_back();
      }
    }
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    ~Loan() { idle_.push_back(std::move(member_)); }

    Member* operator->() const { return member_.get(); }

   private:
    std::vector<std::unique_ptr<Member>>& idle_;
    std::unique_ptr<Member> member_;
  };

  [[nodiscard]] const GridHandle& grid() const { return grid_; }
  /// It never searches, so any thread may copy it or ask what it refuses.
  [[nodiscard]] const Pathfinder& first() const { return first_; }
  /// Call it, and use what it returns, while the grid is being read.
  [[nodiscard]] WindowCheck window_check() const { return {first_, grid_->view(first_.rules())}; }

 private:
  GridHandle grid_;
  Pathfinder first_;
  std::vector<std::unique_ptr<Member>> idle_;
  std::size_t members_ = 0;
};

/// `CutEnds`, with a flag for each start and each goal, or none.
using CutFlags = std::tuple<std::vector<bool>, std::vector<bool>, bool>;

/// For one route among many. A single place pairs with all.
[[nodiscard]] inline CutEnds cut_ends(const CutFlags& flags, std::size_t route = 0) {
  const auto at = [route](const std::vector<bool>& each) {
    return !each.empty() && each[std::min(route, each.size() - 1)];
  };
  return {at(std::get<0>(flags)), at(std::get<1>(flags)), std::get<2>(flags)};
}

/// Raises `ValueError` for a query that the engine would refuse.
inline void check(const Pathfinder& pathfinder, const Query& query) {
  if (const auto reason = pathfinder.refusal(query)) throw Error(*reason);
}

/// The same after the search, which alone shows that a route would last too long.
inline void check(const Pathfinder& pathfinder, const Query& query, Status status) {
  check(pathfinder, query);
  if (query.busy != nullptr && status == Status::unsupported) throw Error(kTooManyTicks);
}

/// A `UserWarning`, unless the text is empty. It needs the GIL.
inline void warn(const std::string& text) {
  constexpr int kCallersFrame = 2;
  if (!text.empty() && PyErr_WarnEx(PyExc_UserWarning, text.c_str(), kCallersFrame) != 0) {
    throw nb::python_error();
  }
}

/// Raises for the statuses that are no answer to a query that passed `check`.
inline void check_status(Status status) {
  if (status == Status::out_of_memory) throw std::bad_alloc();
  if (status == Status::invalid_query) {
    throw Error(
        "`step_rule` gave a price below `least_cost` times the step's length, or too large");
  }
}

}  // namespace wayfield::python
