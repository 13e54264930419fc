#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "output/outputs.hpp"
#include "wayfield/output_layer.hpp"

namespace wayfield::cli {

/// The files of features that a command's flags name. Several flags may name one GeoPackage, which
/// then has a layer for each.
class LayerOutputs {
 public:
  /// Refuses an extension that is none of `formats`. It does nothing if `path` is empty. `make` is
  /// called by `write`, and must give a layer that is called `layer`.
  void add(const std::string& flag, const std::string& path, std::span<const FileFormat> formats,
           const std::string& layer, std::function<OutputLayer()> make);
  /// Before the search: refuses what could not be written, and opens the files.
  void open(Outputs& outputs, const Map& map);
  void write(const Map& map) const;
  void warn_unwritten() const;

 private:
  struct LayerFile {
    std::string flag;
    std::string path;
    FileFormat format;
    std::vector<std::string> layers{};
    std::vector<std::function<OutputLayer()>> makers{};
    io::OutputFile* opened = nullptr;
  };

  std::vector<LayerFile> files_;
};

}  // namespace wayfield::cli
