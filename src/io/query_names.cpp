// The columns of text in a table of queries.

#include <array>
#include <utility>

#include "io/lists.hpp"
#include "io/places/roll.hpp"
#include "io/text/encoding.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {

std::vector<std::string> read_query_texts(Source& source, const QueryList& list,
                                          std::string_view headings) {
  std::vector<std::string> texts(list.queries.size());
  const std::array columns = {kFromX, kFromY, kToX, kToY, Column{headings, true}};
  const Fields others(list.other_columns.begin(), list.other_columns.end());
  if (positions_of(columns.back(), others).empty()) return texts;
  std::size_t row = 0;
  read_columns(source, columns,
               [&](const Record& record) { texts[row++] = unescaped(record.text); });
  return texts;
}

void read_query_names(Source& source, QueryList& list) {
  list.names.resize(list.queries.size());
  for (const auto& [headings, member] :
       {std::pair{"name label id", &QueryNames::name},
        {"from_name start_name source_name origin_name", &QueryNames::from},
        {"to_name goal_name end_name target_name", &QueryNames::to}}) {
    std::vector<std::string> texts = read_query_texts(source, list, headings);
    for (std::size_t i = 0; i < texts.size(); ++i) list.names[i].*member = std::move(texts[i]);
  }
}

void check_query_names(const Source& source, QueryList& list, bool exact) {
  for (std::size_t i = 0; i < list.names.size(); ++i) {
    for (const std::string* name : {&list.names[i].name, &list.names[i].from, &list.names[i].to}) {
      if (is_utf8(*name)) continue;
      const std::string problem = why_not_utf8(concat("line ", list.queries[i].line), *name);
      if (exact) source.fail(problem);
      return list.warnings.push_back(concat(source.name(), ": ", problem));
    }
  }
}

}  // namespace wayfield::io
