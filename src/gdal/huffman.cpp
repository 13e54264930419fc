#include "gdal/huffman.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <numeric>
#include <utility>

namespace wayfield::gdal {
namespace {

constexpr std::size_t kEndOfBlock = 256;
constexpr std::size_t kSymbols = 285;    ///< The bytes, the end, and the lengths of matches.
constexpr std::size_t kLongestRun = 32;  ///< In words.
constexpr unsigned kLongestCode = 14;    ///< So that four fit between two flushes.

/// Bits, of which the lowest is sent first.
struct Code {
  std::uint64_t bits = 0;
  unsigned length = 0;

  [[nodiscard]] Code then(Code next) const {
    return {bits | next.bits << length, length + next.length};
  }
};

/// A Huffman code is sent from its highest bit.
Code reversed(unsigned number, unsigned length) {
  Code code{0, length};
  for (unsigned bit = 0; bit < length; ++bit) code.bits = code.bits << 1U | (number >> bit & 1U);
  return code;
}

class BitWriter {
 public:
  explicit BitWriter(std::uint8_t* at) : at_(at) {}

  /// It takes up to 56 bits, and overwrites up to 8 bytes past them.
  void put(Code code) {
    held_ = held_.then(code);
    std::memcpy(at_, &held_.bits, sizeof held_.bits);
    at_ += held_.length / 8;
    held_ = {held_.bits >> (held_.length & ~7U), held_.length % 8};
  }
  void end_byte() { put({0, (8 - held_.length) % 8}); }
  [[nodiscard]] std::uint8_t* end() const { return at_; }

 private:
  std::uint8_t* at_;
  Code held_;
};

/// A run of zero words is one zero byte, and a match of the rest with the byte before.
struct ZeroRun {
  explicit ZeroRun(std::size_t words) {
    const std::size_t length = 8 * words - 1 - 3;
    extra.length = std::max(unsigned(std::bit_width(length)), 3U) - 3;
    extra.bits = length & ((1U << extra.length) - 1);
    symbol = kEndOfBlock + 1 + std::size_t{4} * extra.length + (length >> extra.length);
  }
  std::size_t symbol = 0;
  Code extra;
};

void for_each_piece(std::span<const std::uint64_t> words, auto on_word, auto on_run) {
  for (std::size_t at = 0; at < words.size();) {
    if (words[at] != 0) {
      on_word(words[at++]);
      continue;
    }
    const std::size_t first = at;
    const std::size_t end = std::min(words.size(), first + kLongestRun);
    while (at < end && words[at] == 0) ++at;
    on_run(at - first);
  }
}

using SymbolCounts = std::array<std::size_t, kSymbols>;

/// From a sample. Every symbol gets a share, which also keeps the codes within `kLongestCode`.
SymbolCounts count_symbols(std::span<const std::uint64_t> words) {
  constexpr std::size_t kStretch = 128;
  SymbolCounts counts{};
  const auto on_word = [&](std::uint64_t word) {
    for (unsigned shift = 0; shift < 64; shift += 8) ++counts[word >> shift & 255];
  };
  const auto on_run = [&](std::size_t run) {
    ++counts[0];
    ++counts[ZeroRun(run).symbol];
  };
  for (std::size_t at = 0; at < words.size(); at += 8 * kStretch) {
    for_each_piece(words.subspan(at, std::min(kStretch, words.size() - at)), on_word, on_run);
  }
  const std::size_t least = std::reduce(counts.begin(), counts.end()) / 1024 + 1;
  for (std::size_t& count : counts) count = std::max(count, least);
  return counts;
}

/// Huffman's method with two queues, as van Leeuwen (1976) has it; then the canonical codes.
std::array<Code, kSymbols> codes_for(const SymbolCounts& counts) {
  std::array<std::size_t, kSymbols> order{};
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {},
                    [&](std::size_t symbol) { return std::pair(counts[symbol], symbol); });
  constexpr std::size_t kNodes = 2 * kSymbols - 1;
  std::array<std::size_t, kNodes> weights{};
  std::array<std::size_t, kNodes> parents{};
  std::ranges::transform(order, weights.begin(),
                         [&](std::size_t symbol) { return counts[symbol]; });
  for (std::size_t node = kSymbols, leaf = 0, inner = kSymbols; node < kNodes; ++node) {
    for (int side = 0; side < 2; ++side) {
      const bool is_leaf = leaf < kSymbols && (inner == node || weights[leaf] <= weights[inner]);
      const std::size_t child = is_leaf ? leaf++ : inner++;
      weights[node] += weights[child];
      parents[child] = node;
    }
  }
  std::array<unsigned, kNodes> depths{};
  for (std::size_t node = kNodes - 1; node-- > 0;) depths[node] = depths[parents[node]] + 1;
  std::array<Code, kSymbols> codes{};
  for (std::size_t leaf = 0; leaf < kSymbols; ++leaf) codes[order[leaf]].length = depths[leaf];
  for (unsigned length = 1, next = 0; length <= kLongestCode; ++length, next *= 2) {
    for (Code& code : codes) {
      if (code.length == length) code = reversed(next++, length);
    }
  }
  return codes;
}

/// Begins the only block. Each length of a code is sent as a plain number of 4 bits.
void put_codes(BitWriter& writer, const std::array<Code, kSymbols>& codes) {
  constexpr Code kLastDynamicBlock{0b101, 3};
  constexpr unsigned kDistances = 2;
  writer.put(kLastDynamicBlock.then({kSymbols - 257, 5}).then({kDistances - 1, 5}).then({15, 4}));
  for (int i = 0; i < 19; ++i) writer.put({i < 3 ? 0U : 4U, 3});
  for (const Code code : codes) writer.put(reversed(code.length, 4));
  for (unsigned i = 0; i < kDistances; ++i) writer.put(reversed(1, 4));
}

/// In lanes, which the compiler makes vectors of.
std::uint32_t adler_checksum(std::span<const std::uint8_t> bytes) {
  constexpr std::uint64_t kPrime = 65521;
  constexpr std::size_t kLanes = 16;
  constexpr std::size_t kMostRows = 4096;
  std::uint64_t low = 1;
  std::uint64_t high = 0;
  while (bytes.size() >= kLanes) {
    const std::size_t count = std::min(bytes.size() / kLanes, kMostRows) * kLanes;
    std::array<std::uint32_t, kLanes> sums{};
    std::array<std::uint32_t, kLanes> earlier{};
    for (std::size_t at = 0; at < count; at += kLanes) {
      for (std::size_t lane = 0; lane < kLanes; ++lane) {
        earlier[lane] += sums[lane];
        sums[lane] += bytes[at + lane];
      }
    }
    high += low * count;
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      low += sums[lane];
      high += std::uint64_t{earlier[lane]} * kLanes + std::uint64_t{sums[lane]} * (kLanes - lane);
    }
    low %= kPrime;
    high %= kPrime;
    bytes = bytes.subspan(count);
  }
  for (const std::uint8_t byte : bytes) high += low += byte;
  return std::uint32_t(high % kPrime << 16U | low % kPrime);
}

}  // namespace

void deflate_noise(std::span<const std::uint64_t> words, std::vector<std::uint8_t>& stream) {
  constexpr Code kZlibHeader{0x0178, 16};
  constexpr Code kByteBefore{0, 1};
  constexpr std::size_t kMostOverhead = 256;
  const std::array<Code, kSymbols> codes = codes_for(count_symbols(words));
  std::array<Code, kLongestRun + 1> runs{};
  for (std::size_t count = 1; count <= kLongestRun; ++count) {
    const ZeroRun run(count);
    runs[count] = codes[0].then(codes[run.symbol]).then(run.extra).then(kByteBefore);
  }

  stream.resize(words.size() * kLongestCode + kMostOverhead);
  BitWriter writer(stream.data());
  writer.put(kZlibHeader);
  put_codes(writer, codes);
  const auto on_word = [&](std::uint64_t word) {
    const auto pair = [&](unsigned shift) {
      return codes[word >> shift & 255].then(codes[word >> (shift + 8) & 255]);
    };
    writer.put(pair(0).then(pair(16)));
    writer.put(pair(32).then(pair(48)));
  };
  for_each_piece(words, on_word, [&](std::size_t count) { writer.put(runs[count]); });
  writer.put(codes[kEndOfBlock]);
  writer.end_byte();
  const std::uint32_t checksum =
      adler_checksum({reinterpret_cast<const std::uint8_t*>(words.data()), words.size_bytes()});
  for (const unsigned shift : {24U, 16U, 8U, 0U}) writer.put({checksum >> shift & 255, 8});
  stream.resize(std::size_t(writer.end() - stream.data()));
}

}  // namespace wayfield::gdal
