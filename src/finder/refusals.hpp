#pragma once

#include <optional>
#include <string>

#include "model/model.hpp"
#include "wayfield/query.hpp"
#include "wayfield/route.hpp"

// Reasons name a rule or a part of a query in backticks, so that a front end can put its own word.

namespace wayfield::detail {

struct Refusal {
  Status status;
  std::string reason;
};

[[nodiscard]] std::optional<std::string> refuse_rules(const GridData& grid, const Rules& rules);
[[nodiscard]] std::optional<Refusal> refuse_query(Model& model, const Query& query);
[[nodiscard]] std::optional<Refusal> refuse_field(Shape shape, const FieldQuery& query);
[[nodiscard]] std::optional<Refusal> refuse_matrix(Shape shape, const MatrixQuery& query);

}  // namespace wayfield::detail
