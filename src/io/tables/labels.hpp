#pragma once

// Programs number a table's rows and columns, and those numbers must not be taken for cells.

#include "io/source.hpp"
#include "io/tables/sheet.hpp"

namespace wayfield::io {

/// Leaves out the first row and the first columns where the table shows that they are labels.
void drop_labels(Sheet& sheet);

/// Refuses a first row or column that is left, and that may just as well be labels as cells.
void refuse_possible_labels(const Source& source, const Sheet& sheet);

}  // namespace wayfield::io
