#include "model/step_graph.hpp"

namespace wayfield::detail {

StepGraph::StepGraph(Model& model, bool backward, const Obstacles* obstacles)
    : masks_(&model.masks(backward)),
      obstacles_(obstacles),
      costs_(model.step_costs()),
      backward_(backward),
      other_rules_(model.profile().has(kOtherRule)) {}

double StepGraph::by_other_rules(Cell /*from*/, Edge /*edge*/, double cost) const { return cost; }

}  // namespace wayfield::detail
