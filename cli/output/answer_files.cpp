#include "output/answer_files.hpp"

#include <algorithm>

#include "draw/text.hpp"
#include "io/gis/module.hpp"
#include "io/text/message.hpp"
#include "io/write/field_files.hpp"
#include "io/write/layer_files.hpp"
#include "terminal/console.hpp"
#include "terminal/progress.hpp"
#include "wayfield/error.hpp"

namespace wayfield::cli {
namespace {

bool is_picture(const std::string& path) { return io::extension_of(path) == ".png"; }

}  // namespace

void AnswerFile::write(const Field& field, FieldRaster raster) const {
  write(io::raster_of(field, map.grid, raster));
}

void AnswerFile::write(const RouteCounts& counts) const {
  write(io::raster_of_counts(counts.counts(), map.grid, format));
}

void AnswerFile::write(io::Raster numbers) const {
  Progress progress("writing " + io::printable(out.name()));
  io::write_raster(out, format, std::move(numbers), map, progress.work(threads));
}

void AnswerFile::draw(Overlay overlay) const {
  const Progress progress("drawing");
  overlay.title = title;
  out.write(picture_of(map, overlay).png());
}

Writer layer_writer(std::span<const FileFormat> formats, std::string name,
                    std::function<OutputLayer(const Map&)> make) {
  return {.formats = formats, .layer = std::move(name), .make_layer = std::move(make)};
}

void FileFlags::declare(const Flags& flags, const std::string& name, const std::string& help,
                        std::vector<Writer> writers) {
  // The flag keeps the writers for as long as its command runs.
  flags.value(name, "FILE", name == "--output" ? help + ". Repeat it for several" : help,
              [this, name, writers = std::move(writers)](const auto& path) {
                if (path.empty()) throw Error("FILE");
                const auto is_same = [&](const Named& one) {
                  return one.flag == name && one.path == path;
                };
                if (std::ranges::none_of(named_, is_same)) named_.push_back({name, path, writers});
              });
}

void FileFlags::declare_title(const Flags& flags) {
  flags.text("--title", "TEXT", "The heading of the picture that --output draws", title_);
}

bool FileFlags::given(std::string_view flag) const {
  return std::ranges::count(named_, flag, &Named::flag) > 0;
}

bool FileFlags::has_picture() const {
  return std::ranges::any_of(
      named_, [](const Named& one) { return one.flag == "--output" && is_picture(one.path); });
}

void FileFlags::Named::choose_format() {
  std::vector<FileFormat> formats;
  for (const Writer& writer : writers) {
    formats.insert(formats.end(), writer.formats.begin(), writer.formats.end());
    if (writer.formats.empty()) chosen = &writer;
  }
  if (chosen != nullptr && is_picture(path)) {
    if (can_write_png()) return;
    throw Error(path + ": this build draws no pictures; install libpng-dev and build again");
  }
  format = io::format_of(path, formats, flag, chosen != nullptr ? ".png" : "");
  if (io::is_geotiff(format)) io::require_gdal(path);
  chosen = &*std::ranges::find_if(writers, [&](const Writer& writer) {
    return std::ranges::count(writer.formats, format) > 0;
  });
}

void FileFlags::choose_formats() {
  constexpr int kLongestTitle = 100;
  for (Named& one : named_) one.choose_format();
  if (title_.empty()) return;
  if (!has_picture()) throw Error("--title is for a picture; add --output FILE.png");
  const auto opens_character = [](char byte) { return (byte & 0xc0) != 0x80; };
  if (!draw::can_write(title_) || std::ranges::count_if(title_, opens_character) > kLongestTitle) {
    throw Error(io::concat("--title takes one line of up to ", kLongestTitle,
                           " Latin letters, digits and common signs, not ", io::quote(title_)));
  }
}

AnswerFiles::AnswerFiles(const FileFlags& flags, const Map& map)
    : map_(map), title_(flags.title_), outputs_(map.files) {
  for (const FileFlags::Named& named : flags.named_) {
    auto file = std::ranges::find_if(files_, [&](const File& other) {
      return named.format == FileFormat::gpkg && other.named->format == FileFormat::gpkg &&
             io::target_of(other.named->path) == io::target_of(named.path) &&
             std::ranges::count(other.layers, named.chosen->layer) == 0;
    });
    if (file == files_.end()) file = files_.insert(file, {&named});
    file->layers.push_back(named.chosen->layer);
    file->writers.push_back(named.chosen);
  }
  for (File& file : files_) open(file);
}

void AnswerFiles::open(File& file) {
  const auto& [flag, path, writers, writer, format] = *file.named;
  io::check_layer_file(path, format, map_, file.layers);
  file.out = &outputs_.open(flag, path);
  if (!io::is_geotiff(format)) return;
  if (file.out->is_stream()) {
    if (io::companions_of(path, map_)[0].content.empty()) return;
    report_warning(path + ": loses the map's coordinate system, which needs a file beside it");
    return;
  }
  std::span<const std::string> categories;
  if (writer->categories != nullptr) categories = *writer->categories;
  for (const auto& [beside, content] : io::companions_of(path, map_, categories)) {
    content.empty() ? outputs_.remove(flag, beside) : outputs_.open(flag, beside).write(content);
  }
}

void AnswerFiles::write(const File& file, unsigned threads) const {
  const FileFormat format = file.named->format;
  if (const auto& whole = file.writers[0]->write) {
    return whole({*file.out, format, map_, title_, threads});
  }
  std::vector<OutputLayer> layers;
  layers.reserve(file.writers.size());
  for (const Writer* writer : file.writers) layers.push_back(writer->make_layer(map_));
  file.out->write(encode_layers(std::move(layers), map_, format));
}

void AnswerFiles::write(unsigned threads) {
  for (const File& file : files_) write(file, threads);
  outputs_.commit();
}

void AnswerFiles::give_up() {
  for (const File& file : files_) {
    if (file.writers[0]->even_in_vain) {
      write(file, 1);
      Outputs::commit(*file.out);
    } else {
      report_warning(file.named->path + " was not written");
    }
  }
}

}  // namespace wayfield::cli
