// Moving AI's .3dmap: "voxel W H D", then "x y z" for each blocked cell. Under "rev_voxel", as in
// the benchmarks of Nobes, Harabor, Wybrow and Walsh (2023), the lines are the open cells.

#include <array>
#include <charconv>

#include "io/formats.hpp"
#include "io/text/encoding.hpp"
#include "io/text/fields.hpp"
#include "io/text/message.hpp"
#include "io/volumes/wall_packer.hpp"

namespace wayfield::io {
namespace {

using Triple = std::array<double, 3>;

/// Nearly every line is three integers with a space between them.
std::optional<Triple> plain_triple(std::string_view text) {
  Triple numbers{};
  const char* at = text.data();
  const char* const end = at + text.size();
  for (double& number : numbers) {
    if (at != text.data() && (at == end || *at++ != ' ')) return std::nullopt;
    std::uint32_t whole = 0;
    const auto [next, error] = std::from_chars(at, end, whole);
    if (error != std::errc()) return std::nullopt;
    number = whole;
    at = next;
  }
  return at == end ? std::optional(numbers) : std::nullopt;
}

/// The fields between any blanks, separators and quotes, up to a comment.
Fields words_of(std::string_view text) {
  constexpr std::string_view kBetween = " \t,;|\"\xc2\xa0\x1a";
  text = text.substr(0, text.find('#'));
  Fields words;
  for (std::size_t at = 0; (at = text.find_first_not_of(kBetween, at)) != text.npos;) {
    words.push_back(text.substr(at, text.find_first_of(kBetween, at) - at));
    at += words.back().size();
  }
  return words;
}

std::optional<Triple> whole_triple(std::span<const std::string_view> words) {
  Triple numbers{};
  if (words.size() != numbers.size()) return std::nullopt;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const auto number = parse_number(words[i]);
    if (!number || !is_whole(*number)) return std::nullopt;
    numbers[i] = *number;
  }
  return numbers;
}

struct VoxelHeader {
  Triple size;
  bool lists_walls;
};

std::optional<VoxelHeader> voxel_header(const Fields& words) {
  const std::string kind = words.empty() ? "" : lower_case(words[0]);
  if (kind != "voxel" && kind != "rev_voxel") return std::nullopt;
  const auto size = whole_triple(std::span(words).subspan(1));
  return size ? std::optional(VoxelHeader{*size, kind == "voxel"}) : std::nullopt;
}

/// A long list is read in pieces, since its text may be larger than its volume.
void for_each_line_of(Source& source, const auto& visit) {
  constexpr std::size_t kPiece = 1 << 20;
  std::size_t before = 0;
  const auto visit_all = [&](std::string_view text) {
    Lines lines(text);
    while (const auto line = lines.next()) visit(Line{line->text, before + line->number});
    before += lines.count();
  };
  const std::string_view head = source.head();
  const bool is_plain = head.starts_with("voxel") || head.starts_with("rev_voxel");
  std::string piece;
  for (std::uint64_t offset = 0; is_plain && offset < source.size(); offset += piece.size()) {
    piece.resize(std::min<std::uint64_t>(kPiece, source.size() - offset));
    source.read(offset, piece);
    if (offset + piece.size() < source.size()) {
      std::size_t end = piece.rfind('\n');
      if (end == piece.npos) end = piece.rfind('\r');
      if (end == piece.npos) source.fail(before + 1, "the line never ends");
      piece.resize(end + 1);
    }
    visit_all(piece);
  }
  if (!is_plain) visit_all(source.text());
}

bool recognises_voxel_list(Source& source, const LoadOptions& /*options*/) {
  if (!looks_like_text(source.head())) return false;
  std::string storage;
  Lines lines(to_utf8(source.head(), storage).value_or(""));
  while (const auto line = lines.next_filled()) {
    const Fields words = words_of(line->text);
    if (words.empty() || line->text.starts_with("```")) continue;
    return voxel_header(words) || source.extension() == ".3dmap";
  }
  return false;
}

Reading read_voxel_list(Source& source, const LoadOptions& options) {
  if (options.as != Meaning::walls || !options.legend.empty()) {
    refuse_meanings(source, options, "a .3dmap has only walls and open cells");
  }
  Reading reading;
  std::optional<VoxelHeader> header;
  for_each_line_of(source, [&](const Line& line) {
    std::optional<Triple> at = header ? plain_triple(line.text) : std::nullopt;
    const Fields words = at ? Fields() : words_of(line.text);
    if (!at && words.empty()) return;
    if (!header) {
      header = voxel_header(words);
      if (!header) {
        source.fail(line.number, concat("expected 'voxel' and the width, height and depth, not ",
                                        quote(line.text)));
      }
      reading.set_size(source, header->size[0], header->size[1], header->size[2]);
      fill_wall_bits(reading, !header->lists_walls);
      return;
    }
    if (!at) at = whole_triple(words);
    if (!at) {
      source.fail(line.number,
                  concat("expected the whole numbers x, y and z, not ", quote(line.text),
                         words.size() < 3 ? ". The file may be cut off" : ""));
    }
    const auto [x, y, z] = *at;
    const auto [width, height, depth] = header->size;
    if (std::min({x, y, z}) < 0 || x >= width || y >= height || z >= depth) {
      source.fail(line.number, concat(x, ",", y, ",", z, " is outside the header's ",
                                      reading.size_text(), " cells, which are counted from 0"));
    }
    set_wall_bit(reading.layers, static_cast<std::size_t>((z * height + y) * width + x),
                 header->lists_walls);
  });
  if (!header) source.fail("is empty");
  return reading;
}

}  // namespace

const Format kVoxelList{"3dmap", recognises_voxel_list, read_voxel_list};

}  // namespace wayfield::io
