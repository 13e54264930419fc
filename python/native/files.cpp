// Maps and indexes, read from files and written to them.

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/string_view.h>

#include "arrays.hpp"
#include "keywords.hpp"
#include "module.hpp"
#include "places.hpp"
#include "values.hpp"

namespace wayfield::python {
namespace {

nb::tuple to_texts(const std::vector<std::string>& texts) {
  nb::list list;
  for (const std::string& text : texts) list.append(to_text(text));
  return nb::tuple(list);
}

template <class Read>
nb::dict read_map(const nb::dict& keywords, const Read& read) {
  const LoadOptions options = to_load_options(keywords);
  return map_parts([&] {
    const Released released;
    return read(options);
  }());
}

SharedIndex build(const GridHandle& grid, const nb::dict& keywords, unsigned threads,
                  nb::handle progress) {
  const Rules rules = to_rules(keywords);
  std::optional<Index> index = Call(*grid, threads, progress).run([&](const Work& work) {
    return Index::build(grid->read(), rules, work);
  });
  // Only an exception cancels the work, and that has been raised.
  if (!index) throw std::bad_alloc();
  return {grid, std::move(*index)};
}

template <class Read>
nb::tuple take_index(const GridHandle& grid, const nb::dict& keywords, const Read& read) {
  const Rules rules = to_rules(keywords);
  LoadedIndex loaded = Call(*grid).run([&](const Work&) { return read(grid->read(), rules); });
  return nb::make_tuple(SharedIndex{grid, std::move(loaded.index)}, to_texts(loaded.warnings));
}

nb::tuple read_index(const std::filesystem::path& file, const GridHandle& grid,
                     const nb::dict& keywords) {
  return take_index(grid, keywords, [&](const Grid& cells, const Rules& rules) {
    return load_index(file, cells, rules);
  });
}

nb::tuple decode_index(const nb::bytes& bytes, const GridHandle& grid, const nb::dict& keywords) {
  const std::string_view content(bytes.c_str(), bytes.size());
  return take_index(grid, keywords, [&](const Grid& cells, const Rules& rules) {
    return parse_index(content, cells, rules, "the pickled index");
  });
}

nb::bytes index_bytes(const SharedIndex& self) {
  return to_bytes(Call(*self.grid).run([&](const Work&) { return encode_index(self.index); }));
}

void write_index(const SharedIndex& self, const std::filesystem::path& file) {
  const SharedGrid::Reading reading(*self.grid);
  const Released released;
  save_index(self.index, file);
}

/// A row for each: the numbers of both its ends, a link's cost, and whether it is one-way.
nb::object join_rows(std::string_view text, std::string_view name, bool of_links, bool in_volume) {
  std::vector<double> numbers;
  const std::vector<JoinRow> rows = (of_links ? parse_links : parse_fences)(text, name, in_volume);
  const auto add_end = [&](Point at, std::optional<std::int32_t> z) {
    if (!in_volume && z.value_or(0) != 0) {
      throw Error(std::string(name) + ": has from_z and to_z, but the map is flat");
    }
    numbers.insert(numbers.end(), {at.x, at.y});
    if (in_volume) numbers.push_back(z.value_or(0));
  };
  for (const JoinRow& row : rows) {
    add_end(row.from, row.from_z);
    add_end(row.to, row.to_z);
    if (of_links) numbers.push_back(row.cost);
    numbers.push_back(row.one_way ? 1 : 0);
  }
  return to_array(std::move(numbers), {rows.size(), (in_volume ? 7U : 5U) + (of_links ? 1 : 0)});
}

}  // namespace

nb::dict map_parts(Map map) {
  nb::dict markers;
  for (const Marker& marker : map.markers) markers[to_text(marker.name)] = cell_array(marker.cells);
  nb::dict parts;
  const auto grid = std::make_shared<SharedGrid>(std::move(map.grid));
  grid->cut_edges = map.cut_edges;
  grid->burnt_walls = std::move(map.burnt_walls);
  grid->occupancy = std::move(map.occupancy);
  parts["grid"] = grid;
  parts["rules"] = to_keywords(map.rules);
  parts["starts"] = cell_array(map.starts);
  parts["goals"] = cell_array(map.goals);
  parts["format"] = to_text(map.format);
  parts["markers"] = markers;
  parts["frame"] = frame_tuple(map.frame);
  parts["z_scale_needed"] = to_text(map.z_scale_needed);
  parts["warnings"] = to_texts(map.warnings);
  parts["files"] = to_texts(map.files);
  return parts;
}

void bind_files(nb::module_& module) {
  using namespace nb::literals;
  module.def("load", [](const std::filesystem::path& file, const nb::dict& keywords) {
    return read_map(keywords, [&](const LoadOptions& options) { return load(file, options); });
  });
  module.def("parse", [](const nb::bytes& bytes, std::string_view name, const nb::dict& keywords) {
    const std::string_view content(bytes.c_str(), bytes.size());
    return read_map(keywords,
                    [&](const LoadOptions& options) { return parse(content, options, name); });
  });

  nb::class_<SharedIndex>(module, "Index")
      .def_prop_ro("outdated", [](const SharedIndex& self) { return self.index.outdated(); })
      .def_prop_ro("bytes", [](const SharedIndex& self) { return self.index.bytes(); })
      .def("encode", index_bytes)
      .def("save", write_index);
  module.def("parse_joins", join_rows);
  module.def("build_index", build, "grid"_a, "rules"_a, "threads"_a, "progress"_a.none());
  module.def("load_index", read_index);
  module.def("parse_index", decode_index);
}

}  // namespace wayfield::python
