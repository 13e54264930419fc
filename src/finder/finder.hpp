#pragma once

#include <chrono>
#include <memory>
#include <type_traits>
#include <vector>

#include "base/access.hpp"
#include "base/fail.hpp"
#include "finder/journey.hpp"
#include "finder/workspace.hpp"
#include "wayfield/pathfinder.hpp"

namespace wayfield::detail {

/// The same rule for a part of a call. It refers to the price, which may be dear to copy.
[[nodiscard]] inline StepRule borrowed(const StepRule& rule) {
  StepRule part{.least_cost = rule.least_cost};
  if (rule.price) part.price = std::cref(rule.price);
  return part;
}

/// What is behind a `Pathfinder`: a share in a model, and one thread's memory.
class Finder {
 public:
  explicit Finder(std::shared_ptr<Model> model, std::shared_ptr<const IndexData> index = {})
      : space{std::move(model), std::move(index)} {}

  /// Shares all that can be shared, and has memory of its own.
  [[nodiscard]] std::unique_ptr<Finder> sibling() const {
    return std::make_unique<Finder>(space.model, space.index);
  }
  [[nodiscard]] Model& model() const { return *space.model; }

  [[nodiscard]] Route route(const Query& query, const Work& work, Wanted wanted = Wanted::path);
  [[nodiscard]] Route route(Cell start, Cell goal);
  [[nodiscard]] Field field(const FieldQuery& query, bool backward, const Work& work);
  [[nodiscard]] Matrix matrix(const MatrixQuery& query, const Work& work);
  /// For a query with `via_zones`.
  [[nodiscard]] Route route_by_zones(const Query& query, const Work& work, Wanted wanted);
  [[nodiscard]] Corridor corridor(const Query& query, const Slack& slack, const Work& work);
  [[nodiscard]] Network network(const NetworkQuery& query, const Work& work);

  /// Calls `job(finder, index)` for each index under `count`, each thread with its own finder.
  [[nodiscard]] Status share_out(std::size_t count, const Work& work,
                                 const std::function<void(Finder&, std::size_t)>& job);

  /// Does some of the journey, adds the time taken to its route, and ends it if memory runs out.
  template <class Step>
  void travel(const Step& step) {
    const auto began = std::chrono::steady_clock::now();
    if (!within_memory(step)) journey.fail(Status::out_of_memory);
    journey.route().seconds +=
        std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
  }

  /// Calls `use(finder)` with this one; or with a sibling, if this one is in the middle of a call
  /// whose callback has come back to it.
  template <class Use>
  auto lend(const Use& use) {
    if (lent_) return use(*sibling());
    const struct Loan {
      bool& lent;
      ~Loan() { lent = false; }
    } loan{lent_ = true};
    return use(*this);
  }

  /// What `ask(finder)` gives, as lent; or an answer that says that memory ran out.
  template <class Ask, class Answer = std::invoke_result_t<Ask, Finder&>>
  Answer answer(const Ask& ask) {
    Answer found{};
    if (within_memory([&] { found = lend(ask); })) return found;
    if constexpr (std::is_same_v<Answer, Field>) {
      return Access::wrap<Field>(Status::out_of_memory, nullptr);
    } else {
      return Answer{Status::out_of_memory};
    }
  }

  Workspace space;
  Journey journey{space};

 private:
  Query pair_{{Cell{}}, {Cell{}}};
  std::vector<std::unique_ptr<Finder>> helpers_;
  std::unique_ptr<Finder> partner_;  ///< For the second search of a corridor.
  bool lent_ = false;
};

}  // namespace wayfield::detail
