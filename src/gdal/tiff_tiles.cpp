#include "gdal/tiff_tiles.hpp"

#include <cpl_conv.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <cstring>
#include <new>
#include <system_error>
#include <type_traits>

#include "gdal/huffman.hpp"
#include "gdal/parts.hpp"

namespace wayfield::gdal {
namespace {

static_assert(std::endian::native == std::endian::little);

template <class T>
void predict_row(const T* numbers, Predictor predictor, std::uint8_t* bytes) {
  constexpr std::size_t kBytes = kTileSide * sizeof(T);
  if constexpr (std::is_floating_point_v<T>) {
    using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
    const auto bits = [&](std::size_t x) { return std::bit_cast<Bits>(numbers[x]); };
    if (predictor == Predictor::difference) {
      std::array<Bits, kTileSide> steps{bits(0)};
      for (std::size_t x = 1; x < kTileSide; ++x) steps[x] = bits(x) - bits(x - 1);
      std::memcpy(bytes, steps.data(), kBytes);
      return;
    }
    std::array<std::uint8_t, 1 + kBytes> planes{};
    for (std::size_t plane = 0; plane < sizeof(T); ++plane) {
      for (std::size_t x = 0; x < kTileSide; ++x) {
        planes[1 + plane * kTileSide + x] = std::uint8_t(bits(x) >> (8 * (sizeof(T) - 1 - plane)));
      }
    }
    for (std::size_t i = 0; i < kBytes; ++i) bytes[i] = std::uint8_t(planes[i + 1] - planes[i]);
  } else {
    std::memcpy(bytes, numbers, kBytes);
  }
}

void check_written(bool succeeded) {
  if (succeeded) return;
  throw Failure(std::string(kUnwritten) + ": " + std::generic_category().message(errno));
}

}  // namespace

template <class T>
std::span<const std::uint8_t> TilePacker<T>::pack(std::span<const T> tile, Predictor predictor) {
  auto* const bytes = reinterpret_cast<std::uint8_t*>(predicted_.data());
  for (std::size_t first = 0; first < kTileCells; first += kTileSide) {
    predict_row(&tile[first], predictor, bytes + first * sizeof(T));
  }
  // A tile that is mostly blank repeats itself, and is quick to search for matches.
  if (std::is_same_v<T, float> && predictor == Predictor::byte_planes &&
      std::ranges::count(predicted_, 0) < std::ssize(predicted_) * 3 / 4) {
    deflate_noise(predicted_, stream_);
    return stream_;
  }
  std::size_t size = 0;
  stream_.resize(2 * tile.size_bytes());
  if (CPLZLibDeflate(bytes, tile.size_bytes(), 1, stream_.data(), stream_.size(), &size) ==
      nullptr) {
    throw std::bad_alloc();
  }
  return std::span(stream_).first(size);
}

template class TilePacker<std::uint8_t>;
template class TilePacker<std::int32_t>;
template class TilePacker<float>;
template class TilePacker<double>;

TileFile::TileFile(const std::string& path) : file_(VSIFOpenL(path.c_str(), "r+b")) {
  check_written(file_ && VSIFSeekL(file_.get(), 0, SEEK_END) == 0);
}

void TileFile::append(std::span<const std::uint8_t> tile) {
  offsets_.push_back(VSIFTellL(file_.get()));
  sizes_.push_back(tile.size());
  check_written(VSIFWriteL(tile.data(), tile.size(), 1, file_.get()) == 1);
}

void TileFile::finish() {
  constexpr unsigned kTileOffsets = 324;
  constexpr unsigned kTileByteCounts = 325;
  fill_tag(kTileOffsets, offsets_);
  fill_tag(kTileByteCounts, sizes_);
  check_written(VSIFCloseL(file_.release()) == 0);
}

std::uint64_t TileFile::number_at(std::uint64_t position, std::size_t bytes) {
  std::uint64_t number = 0;
  check_written(VSIFSeekL(file_.get(), position, SEEK_SET) == 0 &&
                VSIFReadL(&number, bytes, 1, file_.get()) == 1);
  return number;
}

void TileFile::fill_tag(unsigned tag, const std::vector<std::uint64_t>& numbers) {
  constexpr std::uint64_t kBigTiff = 43;
  constexpr std::uint64_t kLong = 4;
  constexpr std::uint64_t kLong8 = 16;
  const bool big = number_at(2, 2) == kBigTiff;
  const std::size_t word = big ? 8 : 4;
  const std::size_t count_bytes = big ? 8 : 2;
  const std::uint64_t directory = number_at(word, word);
  // An entry has its tag, its type, its count, and then its values or else where they are.
  std::uint64_t entry = directory + count_bytes;
  for (auto left = number_at(directory, count_bytes); left > 1 && number_at(entry, 2) != tag;
       --left)
    entry += 4 + 2 * word;
  const std::uint64_t type = number_at(entry + 2, 2);
  const std::size_t width = type == kLong8 ? 8 : 4;
  if (number_at(entry, 2) != tag || (type != kLong && type != kLong8) ||
      number_at(entry + 4, word) != numbers.size() ||
      std::bit_width(std::ranges::max(numbers)) > 8 * width) {
    throw Failure(std::string(kUnwritten) + ": GDAL left no room to list its tiles");
  }
  std::uint64_t values = entry + 4 + word;
  if (numbers.size() * width > word) values = number_at(values, word);
  check_written(VSIFSeekL(file_.get(), values, SEEK_SET) == 0);
  for (const std::uint64_t number : numbers) {
    check_written(VSIFWriteL(&number, width, 1, file_.get()) == 1);
  }
}

}  // namespace wayfield::gdal
