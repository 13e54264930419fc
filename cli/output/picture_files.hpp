#pragma once

// What the commands hand to the library's pictures.

#include <span>
#include <string>
#include <vector>

#include "flags/flags.hpp"
#include "output/outputs.hpp"
#include "wayfield/pathfinder.hpp"
#include "wayfield/pictures.hpp"

namespace wayfield::cli {

/// Whether the file's extension is `.png`. If so, a build that cannot write one refuses it.
[[nodiscard]] bool is_picture(const std::string& path);

/// The pictures of an answer: that of --picture, and any other output that names a .png.
/// It must stay where it is, once its flag is declared.
class PictureFiles {
 public:
  void declare(const Flags& flags);
  /// Takes over another flag's file, if that is a picture.
  [[nodiscard]] bool take(const std::string& flag, const std::string& path);
  [[nodiscard]] bool any() const { return !path_.empty() || !files_.empty(); }

  void open(Outputs& outputs);
  void write(const Map& map, const Overlay& overlay) const;
  /// Without the command's other files.
  void commit_alone() const;
  void warn_unwritten() const;

 private:
  struct File {
    std::string flag;
    std::string path;
    io::OutputFile* opened = nullptr;
  };

  std::string path_;
  std::vector<File> files_;
};

struct WatchedRoute {
  Route route{};
  std::vector<Cell> expanded{};  ///< In order; empty if nobody watched.

  [[nodiscard]] Overlay overlay(const Query& query) const;
};

/// Searches, and notes each cell expanded.
[[nodiscard]] WatchedRoute watched_route(const Pathfinder& finder, const Query& query);

/// A panel for each route. Each search runs again, watched; the times stay those of `routes`.
void write_comparison(io::OutputFile& file, const Map& map, const Pathfinder& finder, Query query,
                      std::span<const Route> routes);

}  // namespace wayfield::cli
