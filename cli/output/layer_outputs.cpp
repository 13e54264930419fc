#include "output/layer_outputs.hpp"

#include <algorithm>

#include "io/write/file_formats.hpp"
#include "io/write/layer_files.hpp"
#include "terminal/console.hpp"

namespace wayfield::cli {

void LayerOutputs::add(const std::string& flag, const std::string& path,
                       std::span<const FileFormat> formats, const std::string& layer,
                       std::function<OutputLayer()> make) {
  if (path.empty()) return;
  const FileFormat format = io::format_of(path, formats, flag);
  auto file = std::ranges::find_if(files_, [&](const LayerFile& other) {
    return format == FileFormat::gpkg && io::target_of(other.path) == io::target_of(path);
  });
  if (file == files_.end()) file = files_.insert(file, {flag, path, format});
  file->layers.push_back(layer);
  file->makers.push_back(std::move(make));
}

void LayerOutputs::open(Outputs& outputs, const Map& map) {
  for (LayerFile& file : files_) {
    io::check_layer_file(file.path, file.format, map, file.layers);
    file.opened = &outputs.open(file.flag, file.path);
  }
}

void LayerOutputs::write(const Map& map) const {
  for (const LayerFile& file : files_) {
    std::vector<OutputLayer> layers;
    layers.reserve(file.makers.size());
    for (const auto& make : file.makers) layers.push_back(make());
    file.opened->write(encode_layers(std::move(layers), map, file.format));
  }
}

void LayerOutputs::warn_unwritten() const {
  for (const LayerFile& file : files_) report_warning(file.path + " was not written");
}

}  // namespace wayfield::cli
