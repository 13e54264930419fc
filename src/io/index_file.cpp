// An index's file, laid out as docs/reference/indexes.md describes.

#include <array>
#include <bit>
#include <cstring>
#include <optional>

#include "base/access.hpp"
#include "index/index_data.hpp"
#include "io/checksum.hpp"
#include "io/index_file.hpp"
#include "io/source.hpp"
#include "io/stored_rules.hpp"
#include "io/text/message.hpp"
#include "io/write/output_file.hpp"
#include "wayfield/io.hpp"

namespace wayfield {
namespace {

using detail::Access;
using detail::IndexData;
using io::Checksum;

static_assert(std::endian::native == std::endian::little, "tables are stored as they lie");

constexpr std::array<char, 8> kMagic{'\x89', 'W', 'A', 'Y', 'I', 'D', 'X', '\n'};
constexpr std::uint32_t kVersion = 2;
enum class Kind : std::uint32_t {
  hierarchy = 1,
  sixteen_landmarks = 2,
  landmarks = 3,
  empty = 4,
  highways = 5,
  taut_hierarchy = 6
};

/// This, the rules that follow it, and the checksum at the end are the same in every version.
struct Header {
  std::array<char, 8> magic;
  std::uint32_t version;
  Kind kind;
  std::uint64_t grid;
};
static_assert(sizeof(Header) == 24);

template <class Plan, class Visit>
void for_each_table(Plan& plan, Kind kind, const Visit& visit) {
  visit(plan.corners);
  visit(plan.first_arc);
  visit(plan.first_hop);
  kind == Kind::hierarchy ? visit(plan.hops) : visit(plan.turns);
  visit(plan.first_hub);
  visit(plan.onward);
}

template <class Plan, class Visit>
void for_each_highway_table(Plan& plan, const Visit& visit) {
  visit(plan.junctions);
  for (auto* catchments : {&plan.inward, &plan.outward}) {
    visit(catchments->first_patch);
    visit(catchments->owners);
    visit(catchments->patches);
  }
  visit(plan.vicinities);
}

/// Reads what lies before the checksum, in order.
class Reader {
 public:
  explicit Reader(io::Source& source) : source_(source) {}

  [[noreturn]] void refuse(std::string_view problem) const {
    source_.fail(io::concat(problem, "; build the index again"));
  }
  [[noreturn]] void damaged() const { refuse("is damaged"); }

  /// Before anything in the file is believed.
  void check_whole() {
    const std::string_view magic(kMagic.data(), kMagic.size());
    if (!magic.starts_with(source_.head().substr(0, magic.size()))) {
      refuse("is not an index, or is damaged");
    }
    if (source_.size() < sizeof(Header) + sizeof(std::uint64_t))
      refuse("is damaged: it is cut off");
    end_ = source_.size() - sizeof(std::uint64_t);
    Checksum checksum;
    std::vector<char> block(std::size_t{1} << 16);
    for (std::uint64_t at = 0; at < end_; at += block.size()) {
      const auto part = std::span(block).first(std::min<std::uint64_t>(block.size(), end_ - at));
      source_.read(at, part);
      checksum.add({part.data(), part.size()});
    }
    std::array<char, sizeof(std::uint64_t)> stored{};
    source_.read(end_, stored);
    if (std::bit_cast<std::uint64_t>(stored) != checksum.value()) {
      refuse("is damaged or cut off: its checksum does not match");
    }
  }

  template <class T>
  T number() {
    T value{};
    read(&value, sizeof value);
    return value;
  }

  template <class Table>
  void table(Table& table) {
    using T = typename Table::value_type;
    const auto count = number<std::uint64_t>();
    if (count > (end_ - at_) / sizeof(T)) damaged();
    table.resize(count);
    read(table.data(), table.size() * sizeof(T));
  }

  [[nodiscard]] bool at_end() const { return at_ == end_; }

 private:
  void read(void* into, std::size_t bytes) {
    if (bytes > end_ - at_) damaged();
    if (bytes != 0) source_.read(at_, {static_cast<char*>(into), bytes});
    at_ += bytes;
  }

  io::Source& source_;
  std::uint64_t at_ = 0;
  std::uint64_t end_ = 0;
};

/// Version 1 kept so many costs together for each cell: to the even landmarks, and from the odd.
constexpr std::size_t kSixteen = 16;

detail::Table<std::int32_t> in_groups(const detail::Table<std::int32_t>& by_cell) {
  constexpr std::size_t kLanes = detail::LandmarkCosts::kLanes;
  const std::size_t cells = by_cell.size() / kSixteen;
  detail::Table<std::int32_t> costs(by_cell.size());
  for (std::size_t at = 0; at < costs.size(); ++at) {
    const std::size_t group = at / kLanes / cells;
    const std::size_t landmark = group / 2 * 2 * kLanes + at % kLanes * 2 + group % 2;
    costs[at] = by_cell[at / kLanes % cells * kSixteen + landmark];
  }
  return costs;
}

Kind kind_of(const IndexData& data) {
  if (data.empty()) return Kind::empty;
  if (data.highways) return Kind::highways;
  if (data.taut) return Kind::taut_hierarchy;
  return data.hierarchy ? Kind::hierarchy : Kind::landmarks;
}

void read_body(Reader& reader, Kind kind, IndexData& data) {
  if (kind == Kind::hierarchy) {
    detail::HierarchyPlan plan;
    for_each_table(plan, kind, [&](auto& table) { reader.table(table); });
    data.hierarchy = detail::Hierarchy::restore(*data.model, std::move(plan));
  } else if (kind == Kind::taut_hierarchy) {
    const auto legs = reader.number<std::uint64_t>();
    detail::HierarchyPlan plan;
    for_each_table(plan, kind, [&](auto& table) { reader.table(table); });
    data.taut = detail::TautHierarchy::restore(*data.model, legs, std::move(plan));
  } else if (kind == Kind::landmarks || kind == Kind::sixteen_landmarks || kind == Kind::highways) {
    const auto unit = reader.number<double>();
    detail::Table<std::int32_t> costs;
    reader.table(costs);
    if (kind == Kind::sixteen_landmarks) {
      if (costs.size() != data.model->shape().cells() * kSixteen) reader.damaged();
      costs = in_groups(costs);
    }
    data.landmarks = detail::Landmarks::restore(*data.model, unit, std::move(costs));
  }
  if (kind == Kind::highways && data.landmarks) {
    detail::HighwayPlan plan;
    for_each_highway_table(plan, [&](auto& table) { reader.table(table); });
    const Work unwatched;
    detail::Effort effort(unwatched);
    data.highways = detail::Highways::from_plan(*data.model, std::move(plan), effort);
    if (!data.highways) reader.damaged();
  }
  if ((data.empty() && kind != Kind::empty) || !reader.at_end()) reader.damaged();
}

/// On hexagons, 8 moves are another name for 6.
Rules as_stored(Rules rules, Hex hex) {
  if (hex != Hex::none && rules.moves == 8) rules.moves = 6;
  return rules;
}

/// Why an index with this fingerprint and these rules is not the one that is wanted, if it is not.
std::optional<std::string> misfit(std::uint64_t print, std::string_view stored_rules,
                                  const Grid& grid, Rules rules) {
  if (print != io::fingerprint(*Access::inside(grid))) {
    return "is the index of another map, or of this one before a change, or read with another "
           "`cell_size`, `hex`, `wrap`, `fences`, `links` or `legend`, whose order counts; build "
           "the index again";
  }
  // Prices for classes that no cell has change no step, so a file need not list them.
  if (!grid.has_classes() && !rules.class_costs.empty() && rules.class_costs[0] == 1 &&
      stored_rules.find("class_costs ") == std::string_view::npos) {
    rules.class_costs.clear();
  }
  if (stored_rules == io::stored_text(rules)) return std::nullopt;
  return io::concat("is an index for other rules: ", io::first_difference(stored_rules, rules),
                    "; give the rules that it was built with, or build it again");
}

LoadedIndex read_index(io::Source& source, const Grid& grid, const Rules& rules) {
  Reader reader(source);
  reader.check_whole();
  const auto header = reader.number<Header>();
  if (header.version > kVersion) reader.refuse("is an index from a newer version of wayfield");
  std::string stored_rules;
  reader.table(stored_rules);
  const auto reason = misfit(header.grid, stored_rules, grid, as_stored(rules, grid.hex()));
  // Version 1 gave bodies another meaning. It also read some files as other cells or rules than
  // they are now, so a misfit need not be its user's mistake.
  if (header.version < kVersion && (reason || rules.radius > 0 || rules.agent_size > 1)) {
    return {Index(grid, rules),
            {io::concat(source.name(),
                        ": is an index from an older version of wayfield, and does not fit this "
                        "map and these rules as they are now read. It was rebuilt in memory; build "
                        "it again to save that time")}};
  }
  if (reason) source.fail(*reason);
  const auto data =
      std::make_shared<IndexData>(std::make_shared<detail::Model>(Access::inside(grid), rules));
  read_body(reader, header.kind, *data);
  return {Access::wrap<Index>(data)};
}

LoadedIndex index_in(io::Source& source, const Grid& grid, const Rules& rules) {
  const Rules priced = Access::inside(grid)->settled(rules);
  return io::within_memory(source.name(), [&] { return read_index(source, grid, priced); });
}

}  // namespace

void io::write_index(const Index& index, Sink& file) {
  if (index.outdated())
    throw Error("the grid was edited after its index was built; build it again");
  const IndexData& data = *Access::inside(index);
  Checksum checksum;
  const auto write = [&](const auto* first, std::size_t count) {
    if (count == 0) return;
    const std::string_view bytes(reinterpret_cast<const char*>(first), count * sizeof *first);
    checksum.add(bytes);
    file.write(bytes);
  };
  const auto write_number = [&](auto number) { write(&number, 1); };
  const auto write_table = [&](const auto& table) {
    write_number(std::uint64_t{table.size()});
    write(table.data(), table.size());
  };
  write_number(Header{kMagic, kVersion, kind_of(data), fingerprint(data.model->grid())});
  write_table(stored_text(index.rules()));
  if (data.hierarchy) {
    for_each_table(data.hierarchy->plan, Kind::hierarchy, write_table);
  } else if (data.taut) {
    write_number(data.taut->legs);
    for_each_table(data.taut->plan, Kind::taut_hierarchy, write_table);
  } else if (data.landmarks) {
    write_number(data.landmarks->unit);
    write_table(data.landmarks->costs);
    if (data.highways) for_each_highway_table(data.highways->plan, write_table);
  }
  write_number(checksum.value());
}

void save_index(const Index& index, const std::filesystem::path& file) {
  io::OutputFile output(file);
  io::write_index(index, output);
  output.commit();
}

LoadedIndex load_index(const std::filesystem::path& file, const Grid& grid, const Rules& rules) {
  if (const auto reason = Index::refusal(grid, rules)) throw Error(*reason);
  io::Source source(file);
  return index_in(source, grid, rules);
}

std::string encode_index(const Index& index) {
  io::MemorySink file;
  io::write_index(index, file);
  return std::move(file.content);
}

LoadedIndex parse_index(std::string_view bytes, const Grid& grid, const Rules& rules,
                        std::string_view name) {
  if (const auto reason = Index::refusal(grid, rules)) throw Error(*reason);
  io::Source source(bytes, name);
  return index_in(source, grid, rules);
}

}  // namespace wayfield
