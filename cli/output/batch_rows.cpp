#include "output/batch_rows.hpp"

#include "io/text/message.hpp"
#include "io/write/layer_text.hpp"

namespace wayfield::cli {

std::string csv_headings(const io::QueryList& list, MoreColumns more) {
  return io::concat(
      list.floors.empty() ? "from_x,from_y,to_x,to_y" : "from_x,from_y,from_z,to_x,to_y,to_z",
      ",status,cost,steps", more.names ? ",name,from_name,to_name" : "",
      more.moved ? ",from_moved,to_moved" : "", more.cut_short ? ",cut_short" : "",
      more.ticks ? ",start_time,arrival,waits" : "", "\n");
}

void append_csv(std::string& text, const io::QueryList& list, std::size_t row,
                const NamedRoute& named, MoreColumns more) {
  const Route& route = named.route;
  const auto add = [&](double number) {
    io::append_number(text, number);
    text += ',';
  };
  for (const std::size_t end : {2 * row, 2 * row + 1}) {
    add(list.point(end).x);
    add(list.point(end).y);
    if (const auto z = list.z(end)) add(*z);
  }
  io::append_number(text.append(name(route.status)).append(","), route ? route.cost : kInfinity);
  io::append_number(text.append(","), static_cast<double>(route.steps()));
  if (more.names) {
    text += io::concat(",", io::csv_text(named.name), ",", io::csv_text(named.from_name), ",",
                       io::csv_text(named.to_name));
  }
  if (more.moved)
    text += io::concat(",", named.from_moved.value_or(0), ",", named.to_moved.value_or(0));
  if (more.cut_short) text += route.cut_short ? ",true" : ",false";
  if (more.ticks) {
    const Tick start = route.start_time.value_or(0);
    text += route
                ? io::concat(",", start, ",", start + Tick(route.steps()), ",", ticks_waited(route))
                : ",,,";
  }
  text += '\n';
}

}  // namespace wayfield::cli
