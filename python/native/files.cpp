// Maps and indexes, read from files and written to them.

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/string_view.h>

#include "arrays.hpp"
#include "io/write/png.hpp"
#include "keywords.hpp"
#include "module.hpp"

namespace wayfield::python {
namespace {

/// Text from a file, or about one, need not be valid UTF-8.
nb::object to_text(const std::string& text) {
  return nb::bytes(text.data(), text.size()).attr("decode")("utf-8", "surrogateescape");
}

nb::tuple to_texts(const std::vector<std::string>& texts) {
  nb::list list;
  for (const std::string& text : texts) list.append(to_text(text));
  return nb::tuple(list);
}

template <class Read>
nb::dict read_map(const nb::dict& keywords, const Read& read) {
  const LoadOptions options = to_load_options(keywords);
  Map map = [&] {
    const Released released;
    return read(options);
  }();
  nb::dict markers;
  for (const Marker& marker : map.markers) markers[to_text(marker.name)] = cell_array(marker.cells);
  nb::dict parts;
  parts["grid"] = std::make_shared<SharedGrid>(std::move(map.grid));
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

nb::tuple read_index(const std::filesystem::path& file, const GridHandle& grid,
                     const nb::dict& keywords) {
  const Rules rules = to_rules(keywords);
  LoadedIndex loaded =
      Call(*grid).run([&](const Work&) { return load_index(file, grid->read(), rules); });
  return nb::make_tuple(SharedIndex{grid, std::move(loaded.index)}, to_texts(loaded.warnings));
}

void write_index(const SharedIndex& self, const std::filesystem::path& file) {
  const SharedGrid::Reading reading(*self.grid);
  const Released released;
  save_index(self.index, file);
}

}  // namespace

nb::object frame_tuple(const std::optional<Frame>& frame) {
  if (!frame) return nb::none();
  const auto pair = [](Point point) { return nb::make_tuple(point.x, point.y); };
  return nb::make_tuple(pair(frame->origin), pair(frame->column), pair(frame->row),
                        to_text(frame->unit), to_text(frame->crs));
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
      .def("save", write_index);
  module.def("build_index", build, "grid"_a, "rules"_a, "threads"_a, "progress"_a.none());
  module.def("load_index", read_index);

  module.attr("CAN_ENCODE_PNG") = io::can_encode_png();
  module.def("encode_png", [](const Table<std::uint8_t>& greys) {
    const std::string png =
        io::encode_png(int(greys.shape(1)), int(greys.shape(0)), {greys.data(), greys.size()});
    return nb::bytes(png.data(), png.size());
  });
}

}  // namespace wayfield::python
