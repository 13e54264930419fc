#include "io/answers/floors.hpp"
#include "io/text/message.hpp"
#include "io/write/file_formats.hpp"
#include "io/write/layer_text.hpp"
#include "io/write/output_file.hpp"
#include "io/write/plan_files.hpp"

namespace wayfield {
namespace {

std::string pass_order_json(const PassOrder& order, const Grid& grid, const PlanLabels& labels) {
  const Tick start = labels.start_time;
  const auto array = [](const auto& items, std::string_view between, const auto& text_of) {
    std::string text = "[";
    for (const auto& item : items)
      text.append(&item == items.data() ? "" : between).append(text_of(item));
    return text + "]";
  };
  const auto pass_text = [&](const Pass& pass) {
    return io::concat(R"({"agent": )", pass.agent, R"(, "time": )", start + pass.time,
                      R"(, "until": )",
                      pass.until == kForever ? "null" : io::concat(start + pass.until), "}");
  };
  const auto cell_text = [&](const SharedCell& shared) {
    return io::concat(R"({"cell": )", io::cell_json(grid, shared.cell), R"(, "passes": )",
                      array(shared.passes, ", ", pass_text), "}");
  };
  const auto crossing_text = [&](const CrossedStep& step) {
    return io::concat(R"({"agent": )", step.agent, R"(, "time": )", start + step.time,
                      R"(, "after_agent": )", step.after_agent, R"(, "after_time": )",
                      start + step.after_time, "}");
  };
  const auto ring_text = [&](const AgentRing& ring) {
    return io::concat(R"({"time": )", start + ring.time, R"(, "agents": )",
                      array(ring.agents, ", ", [](std::size_t agent) { return io::concat(agent); }),
                      "}");
  };
  return io::concat(
      "{\"cells\": ", array(order.cells, ",\n  ", cell_text),
      ",\n \"crossings\": ", array(order.crossings, ",\n  ", crossing_text),
      ",\n \"rings\": ", array(order.rings, ",\n  ", ring_text),
      labels.names.empty() ? "" : ",\n \"names\": " + array(labels.names, ", ", io::json_text),
      "}\n");
}

/// The agents of a group go in the order of its rows, except that those of a ring go at once.
std::string pass_order_csv(const PassOrder& order, const Grid& grid, const PlanLabels& labels) {
  std::string text = io::concat("group,kind,agent,time,until,", grid.is_volume() ? "x,y,z" : "x,y",
                                labels.names.empty() ? "\n" : ",name\n");
  const std::string nowhere = grid.is_volume() ? ",," : ",";
  std::size_t group = 0;
  const auto add = [&](const char* kind, const Pass& pass, const std::string& place) {
    text +=
        io::concat(group, ",", kind, ",", pass.agent, ",", labels.start_time + pass.time, ",",
                   pass.until == kForever ? "forever" : io::concat(labels.start_time + pass.until),
                   ",", place, io::end_of_row(labels, pass.agent));
  };
  for (const SharedCell& shared : order.cells) {
    for (const Pass& pass : shared.passes) add("cell", pass, io::cell_text(grid, shared.cell));
    ++group;
  }
  for (const CrossedStep& step : order.crossings) {
    add("crossing", {step.after_agent, step.after_time, step.after_time + 1}, nowhere);
    add("crossing", {step.agent, step.time, step.time + 1}, nowhere);
    ++group;
  }
  for (const AgentRing& ring : order.rings) {
    for (const std::size_t agent : ring.agents)
      add("ring", {agent, ring.time, ring.time + 1}, nowhere);
    ++group;
  }
  return text;
}

}  // namespace

std::string encode_pass_order(const PassOrder& order, MapView map, FileFormat format,
                              const PlanLabels& labels) {
  io::require_among(format, io::kPoseFormats, "encode_pass_order");
  return (format == FileFormat::csv ? pass_order_csv : pass_order_json)(order, map.grid, labels);
}

void save_pass_order(const PassOrder& order, MapView map, const std::filesystem::path& file,
                     const PlanLabels& labels) {
  const FileFormat format = io::format_of(file.string(), io::kPoseFormats, "save_pass_order");
  io::save_whole(file, encode_pass_order(order, map, format, labels));
}

}  // namespace wayfield
