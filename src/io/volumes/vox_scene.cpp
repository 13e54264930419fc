#include "io/volumes/vox_scene.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "io/text/fields.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

using VoxAttributes = std::map<std::string_view, std::string_view>;

/// Reads a part of the file from its front.
class VoxBytes {
 public:
  VoxBytes(const Source& source, std::string_view bytes) : source_(&source), rest_(bytes) {}

  [[nodiscard]] bool empty() const { return rest_.empty(); }
  [[nodiscard]] std::string_view id() const { return id_; }

  [[noreturn]] void fail(std::string_view problem) const {
    source_->fail(concat("is damaged: the ", quote(id_), " chunk at byte ", start_, " ", problem));
  }

  std::string_view take(std::uint64_t count) {
    if (count > rest_.size()) {
      if (!id_.empty()) fail("is too short for what it holds");
      source_->fail(concat("is cut off: the chunk at byte ", start_, " runs past the end"));
    }
    const std::string_view taken = rest_.substr(0, static_cast<std::size_t>(count));
    rest_.remove_prefix(taken.size());
    offset_ += taken.size();
    return taken;
  }

  std::uint32_t number() {
    const std::string_view bytes = take(4);
    std::uint32_t value = 0;
    for (std::size_t i = 4; i-- > 0;) value = value << 8 | static_cast<unsigned char>(bytes[i]);
    return value;
  }

  VoxAttributes attributes() {
    VoxAttributes all;
    for (std::uint32_t left = number(); left > 0; --left) {
      const std::string_view key = take(number());
      all[key] = take(number());
    }
    return all;
  }

  /// The content of the next chunk. Those of "MAIN" follow it, and those of any other are skipped.
  VoxBytes chunk() {
    start_ = offset_;
    VoxBytes content = *this;
    content.id_ = take(4);
    const std::uint32_t size = number();
    const std::uint32_t children = number();
    content.rest_ = take(size);
    if (content.id_ != "MAIN") {
      take(children);
    } else if (children <= rest_.size()) {
      rest_ = rest_.substr(0, children);
    } else {
      source_->fail(concat("is cut off at byte ", source_->size(), " of ", offset_ + children));
    }
    return content;
  }

 private:
  const Source* source_;
  std::string_view rest_;
  std::string_view id_;
  std::uint64_t offset_ = 0;
  std::uint64_t start_ = 0;
};

struct VoxNode {
  VoxBytes chunk;
  bool hidden = false;
  std::optional<std::uint32_t> layer{};
  VoxTransform transform{};
  std::vector<std::uint32_t> children{};
  std::optional<std::uint32_t> model{};
};

/// The whole numbers of an attribute, which are all 0 if it is absent.
Axes numbers_in(const VoxBytes& chunk, const VoxAttributes& attributes, std::string_view key,
                std::size_t count) {
  Axes numbers{};
  const auto found = attributes.find(key);
  if (found == attributes.end()) return numbers;
  Fields fields;
  split(found->second, ' ', fields);
  for (std::size_t i = 0; i < count; ++i) {
    const auto number = fields.size() == count ? parse_number(fields[i]) : std::nullopt;
    if (!number || !is_whole(*number) || std::abs(*number) > 0x1p31) {
      chunk.fail(concat("has ", quote(found->second), " for ", key));
    }
    numbers[i] = static_cast<std::int64_t>(*number);
  }
  return numbers;
}

VoxTransform transform_in(const VoxBytes& chunk, const VoxAttributes& frame) {
  VoxTransform transform{.shift = numbers_in(chunk, frame, "_t", 3)};
  if (!frame.contains("_r")) return transform;
  const auto bits = static_cast<std::size_t>(numbers_in(chunk, frame, "_r", 1)[0]);
  const std::size_t first = bits & 3;
  const std::size_t second = bits >> 2 & 3;
  if (first == second || first == 3 || second == 3) chunk.fail("has a rotation that is none");
  transform.from_axis = {first, second, 3 - first - second};
  for (std::size_t i = 0; i < 3; ++i) transform.signs[i] = (bits >> (4 + i) & 1) != 0 ? -1 : 1;
  return transform;
}

VoxNode read_vox_node(VoxBytes& chunk, VoxScene& scene) {
  VoxNode node{.chunk = chunk, .hidden = chunk.attributes()["_hidden"] == "1"};
  if (chunk.id() == "nGRP") {
    for (std::uint32_t left = chunk.number(); left > 0; --left)
      node.children.push_back(chunk.number());
    return node;
  }
  const bool is_shape = chunk.id() == "nSHP";
  if (!is_shape) {
    node.children = {chunk.number()};
    chunk.number();  // Reserved.
    node.layer = chunk.number();
  }
  std::int64_t earliest = 0;
  const std::uint32_t frames = chunk.number();
  scene.is_animated |= frames > 1;
  for (std::uint32_t i = 0; i < frames; ++i) {
    const auto model = is_shape ? std::optional(chunk.number()) : std::nullopt;
    const VoxAttributes frame = chunk.attributes();
    const std::int64_t time = numbers_in(chunk, frame, "_f", 1)[0];
    if (i > 0 && time >= earliest) continue;
    earliest = time;
    node.model = model;
    node.transform = transform_in(chunk, frame);
  }
  return node;
}

void read_voxels(VoxBytes& chunk, VoxModel& model) {
  model.voxels = chunk.take(std::uint64_t{4} * chunk.number());
  for (std::size_t at = 0; at < model.voxels.size(); at += 4) {
    const auto along = [&](std::size_t axis) {
      return int{static_cast<unsigned char>(model.voxels[at + axis])};
    };
    if (along(0) < model.size[0] && along(1) < model.size[1] && along(2) < model.size[2]) continue;
    chunk.fail(concat("has a voxel at ", along(0), ",", along(1), ",", along(2), ", outside its ",
                      model.size[0], " x ", model.size[1], " x ", model.size[2], " cells"));
  }
}

/// A cube of six levels without its black, and then ramps of red, green, blue and grey.
std::array<unsigned, 256> default_vox_palette() {
  std::array<unsigned, 256> colours{};
  std::size_t next = 1;
  for (unsigned i = 215; i > 0; --i)
    colours[next++] = 0x33 * (i / 36 << 16 | i / 6 % 6 << 8 | i % 6);
  for (const unsigned step : {0x110000U, 0x001100U, 0x000011U, 0x111111U}) {
    for (unsigned level = 14; level > 0; --level) {
      if (level % 3 != 0) colours[next++] = level * step;
    }
  }
  return colours;
}

void read_palette(VoxBytes& chunk, VoxScene& scene) {
  for (std::size_t index = 1; index < scene.colours.size(); ++index) {
    const std::uint32_t abgr = chunk.number();
    scene.colours[index] = (abgr & 0xff) << 16 | (abgr & 0xff00) | (abgr >> 16 & 0xff);
  }
}

void read_palette_order(VoxBytes& chunk, VoxScene& scene) {
  std::uint8_t number = 0;
  for (const unsigned char index : chunk.take(255)) {
    ++number;
    if (index != 0) scene.numbers[index] = number;
  }
}

void place_models(std::map<std::uint32_t, VoxNode>& nodes, const std::vector<VoxModel>& models,
                  const std::set<std::uint32_t>& hidden_layers, VoxScene& scene) {
  std::set<const VoxNode*> parents;
  std::vector<std::pair<const VoxNode*, VoxTransform>> waiting = {{&nodes.begin()->second, {}}};
  while (!waiting.empty()) {
    const auto [node, outer] = waiting.back();
    waiting.pop_back();
    if (node->hidden || (node->layer && hidden_layers.contains(*node->layer))) continue;
    if (node->model) {
      if (*node->model >= models.size()) node->chunk.fail("shows a model that the file lacks");
      VoxModel& model = scene.models.emplace_back(models[*node->model]);
      // A model turns about the corner of a cell at its middle.
      const auto [x, y, z] = model.size;
      model.placement = outer.after({.shift = {-(x / 2), -(y / 2), -(z / 2)}});
      continue;
    }
    if (!parents.insert(node).second) node->chunk.fail("is in the scene twice, or inside itself");
    for (auto id = node->children.rbegin(); id != node->children.rend(); ++id) {
      const auto child = nodes.find(*id);
      if (child == nodes.end())
        node->chunk.fail(concat("names the node ", *id, ", which the file lacks"));
      waiting.emplace_back(&child->second, outer.after(node->transform));
    }
  }
}

}  // namespace

VoxTransform VoxTransform::after(const VoxTransform& inner) const {
  VoxTransform both{.shift = of_point(inner.shift)};
  for (std::size_t i = 0; i < 3; ++i) {
    both.from_axis[i] = inner.from_axis[from_axis[i]];
    both.signs[i] = signs[i] * inner.signs[from_axis[i]];
  }
  return both;
}

VoxScene read_vox_scene(Source& source) {
  VoxBytes file(source, source.bytes());
  file.take(8);  // Its signature and its version.
  if (const VoxBytes main = file.chunk(); main.id() != "MAIN") main.fail("should be 'MAIN'");
  VoxScene scene{.colours = default_vox_palette()};
  std::iota(scene.numbers.begin(), scene.numbers.end(), std::uint8_t{0});
  std::vector<VoxModel> models;
  std::optional<Axes> size;
  std::map<std::uint32_t, VoxNode> nodes;
  std::set<std::uint32_t> hidden_layers;
  bool is_pack = false;
  while (!file.empty()) {
    VoxBytes chunk = file.chunk();
    const std::string_view id = chunk.id();
    if (id == "SIZE") {
      size = Axes{chunk.number(), chunk.number(), chunk.number()};
    } else if (id == "XYZI") {
      if (!size) chunk.fail("has no 'SIZE' before it");
      read_voxels(chunk, models.emplace_back(VoxModel{*size}));
      size.reset();
    } else if (id == "nTRN" || id == "nGRP" || id == "nSHP") {
      const std::uint32_t number = chunk.number();
      if (!nodes.emplace(number, read_vox_node(chunk, scene)).second) chunk.fail("repeats a node");
    } else if (id == "LAYR") {
      const std::uint32_t number = chunk.number();
      if (chunk.attributes()["_hidden"] == "1") hidden_layers.insert(number);
    }
    if (id == "RGBA") read_palette(chunk, scene);
    if (id == "IMAP") read_palette_order(chunk, scene);
    is_pack |= id == "PACK";
  }
  if (size) source.fail("is damaged: its last 'SIZE' chunk has no voxels after it");
  if (models.empty()) source.fail("is empty: it has no model");
  if (!nodes.empty()) {
    place_models(nodes, models, hidden_layers, scene);
  } else if (models.size() == 1 || is_pack) {
    scene.models = {models[0]};
    scene.is_animated = models.size() > 1;
  } else {
    source.fail(concat("has ", models.size(), " models, but no scene that places them. Arrange ",
                       "them in MagicaVoxel, and save it again"));
  }
  std::erase_if(scene.models,
                [](const VoxModel& model) { return std::ranges::min(model.size) == 0; });
  if (scene.models.empty()) source.fail("is empty: every model is hidden, or has no cells");
  return scene;
}

}  // namespace wayfield::io
