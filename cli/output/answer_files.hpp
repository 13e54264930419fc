#pragma once

// How every command writes its answer. It declares flags that name files, each with a writer for
// each kind of file that it takes. Such a flag may repeat, and a file's extension picks the writer.

#include <array>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "flags/flags.hpp"
#include "io/write/file_formats.hpp"
#include "io/write/raster.hpp"
#include "output/outputs.hpp"
#include "wayfield/many_routes.hpp"
#include "wayfield/pictures.hpp"

namespace wayfield::cli {

/// An open file, as a writer gets it.
struct AnswerFile {
  io::OutputFile& out;
  FileFormat format;
  const Map& map;
  const std::string& title;
  unsigned threads;

  void write(const Field& field, FieldRaster raster = FieldRaster::costs) const;
  void write(const RouteCounts& counts) const;
  void write(io::Raster numbers) const;
  void draw(Overlay overlay) const;
};

/// One way to write an answer: as a whole file, or as a layer of features. Its functions are called
/// once the answer is found.
struct Writer {
  std::span<const FileFormat> formats{};  ///< With none, it writes a .png.
  std::function<void(const AnswerFile&)> write{};
  std::string layer{};  ///< The name of what `make_layer` gives. Layers may share a GeoPackage.
  std::function<OutputLayer(const Map&)> make_layer{};
  const std::vector<std::string>* categories = nullptr;  ///< The names of a GeoTIFF's numbers.
  bool even_in_vain = false;                             ///< It is called with no answer too.
};

inline constexpr std::array kGeotiffFormats = {FileFormat::tif, FileFormat::tiff};
inline constexpr std::array kOutlineFormats = {FileFormat::gpkg, FileFormat::geojson};

[[nodiscard]] Writer layer_writer(std::span<const FileFormat> formats, std::string name,
                                  std::function<OutputLayer(const Map&)> make);

/// The flags of a command that name files to write. It must stay where it is, once they are
/// declared.
class FileFlags {
 public:
  void declare(const Flags& flags, const std::string& name, const std::string& help,
               std::vector<Writer> writers);
  /// --title, for a command whose --output can be a picture.
  void declare_title(const Flags& flags);

  [[nodiscard]] bool any() const { return !named_.empty(); }
  [[nodiscard]] bool given(std::string_view flag) const;
  /// Whether --output names one.
  [[nodiscard]] bool has_picture() const;

  /// Refuses what can be seen without the map, which may take long to read.
  void choose_formats();

 private:
  friend class AnswerFiles;

  struct Named {
    std::string flag;
    std::string path;
    std::span<const Writer> writers;
    const Writer* chosen = nullptr;
    FileFormat format{};

    void choose_format();
  };

  std::vector<Named> named_;
  std::string title_;
};

/// The files that those flags name. Open them before the search, to refuse at once what could not
/// be written.
class AnswerFiles {
 public:
  /// Both must outlive this, and the formats must have been chosen.
  AnswerFiles(const FileFlags& flags, const Map& map);

  /// Writes them all, and puts them in place together.
  void write(unsigned threads);
  /// Where there is no answer: writes those that show why, and warns of the rest.
  void give_up();

 private:
  struct File {
    const FileFlags::Named* named;
    std::vector<std::string> layers{};
    std::vector<const Writer*> writers{};  ///< Only a GeoPackage has several.
    io::OutputFile* out = nullptr;
  };

  void open(File& file);
  void write(const File& file, unsigned threads) const;

  const Map& map_;
  const std::string& title_;
  Outputs outputs_;
  std::vector<File> files_;
};

}  // namespace wayfield::cli
