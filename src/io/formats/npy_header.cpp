// The header is a Python dictionary: {'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }

#include "io/formats/npy_header.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "io/text/fields.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

/// The dictionary from the value of `key` on.
std::string_view value_of(const Source& source, std::string_view dictionary, std::string_view key) {
  const std::size_t colon = dictionary.find(':', dictionary.find(key));
  const std::string_view value = colon == dictionary.npos ? "" : trim(dictionary.substr(colon + 1));
  if (value.empty()) source.fail(concat("is damaged: its header has no ", key));
  return value;
}

void read_type(const Source& source, std::string_view value, NpyHeader& header) {
  constexpr std::array<std::string_view, 13> kTypes = {"b1", "i1", "i2", "i4", "i8", "u1", "u2",
                                                       "u4", "u8", "f2", "f4", "f8", "f16"};
  if (value[0] == '[') source.fail("holds records; save one plain array of numbers");
  const std::string_view described = value.substr(1, value.find(value[0], 1) - 1);
  const std::string_view type =
      described.substr(std::min(described.find_first_not_of("<>|="), described.size()));
  if (std::ranges::count(kTypes, type) == 0 || (type == "f16" && sizeof(long double) != 16)) {
    source.fail(concat("holds values of the type ", quote(described),
                       "; save booleans, integers or floats"));
  }
  header.kind = type[0];
  header.bytes = static_cast<std::size_t>(*parse_number(type.substr(1)));
  header.swapped = described[0] == (std::endian::native == std::endian::little ? '>' : '<');
}

void read_shape(const Source& source, std::string_view value, bool must_be_volume,
                NpyHeader& header) {
  const std::string_view shape = value.substr(1, value.find(')') - 1);
  Fields fields;
  split(shape, ',', fields);
  std::vector<double> sides;
  for (const std::string_view field : fields) {
    const auto side = parse_number(field);
    if (!side || !is_whole(*side)) source.fail(concat("is damaged: its shape is ", quote(shape)));
    sides.push_back(*side);
  }
  // One band of an image or a raster is still one plane.
  if (sides.size() == 3 && sides[2] == 1 && !must_be_volume) sides.pop_back();
  if (sides.size() == 3 && sides[0] == 1 && !must_be_volume) sides.erase(sides.begin());
  if (sides.size() != 2 && sides.size() != 3) {
    source.fail(concat("has the shape (", printable(shape.substr(0, 60)),
                       "), but a map has two dimensions: rows and columns; or three: z, y and x"));
  }
  if (sides.size() == 3) header.depth = sides[0];
  header.height = sides[sides.size() - 2];
  header.width = sides.back();
}

}  // namespace

NpyHeader read_npy_header(Source& source, bool must_be_volume) {
  constexpr std::size_t kLongest = 1 << 16;
  std::array<char, 12> start{};
  source.read(0, start);
  const int version = static_cast<unsigned char>(start[6]);
  if (version < 1 || version > 3) {
    source.fail(concat("is version ", version, " of .npy; versions 1 to 3 are known"));
  }
  const std::size_t text_offset = version == 1 ? 10 : 12;
  std::size_t length = 0;
  for (std::size_t i = text_offset; i-- > 8;) {
    length = length << 8 | static_cast<unsigned char>(start[i]);
  }
  if (length > kLongest) source.fail(concat("is damaged: its header claims ", length, " bytes"));
  std::string dictionary(length, ' ');
  source.read(text_offset, dictionary);

  NpyHeader header{.data_offset = text_offset + length};
  read_type(source, value_of(source, dictionary, "descr"), header);
  read_shape(source, value_of(source, dictionary, "shape"), must_be_volume, header);
  header.by_columns = value_of(source, dictionary, "fortran_order").starts_with("True");
  return header;
}

bool is_one_band(const Map& map) {
  std::error_code ignored;
  if (map.format != "npy" || map.grid.is_volume() || map.files.empty() ||
      !std::filesystem::is_regular_file(map.files[0], ignored))
    return false;
  Source source(map.files[0]);
  return source.head().starts_with(kNpyMagic) && read_npy_header(source, true).depth;
}

std::string way_to_a_volume(const Map& map) {
  return is_one_band(map) ? "Its array has an axis of 1; to read it as a volume, give `cell_size` "
                            "three numbers, such as 1,1,1"
                          : "For a volume, add the floors above it with `floors`";
}

}  // namespace wayfield::io
