#include "core/properties.hpp"

#include <cstring>
#include <variant>

#include "base/fail.hpp"

namespace wayfield::c {
namespace {

std::int32_t checked_type(std::int32_t type) {
  if (type >= WAYFIELD_UINT8 && type <= WAYFIELD_FLOAT64) return type;
  refuse("type", "is " + detail::text(type) + ", but must be one of wayfield_types");
}

// A caller's array need not be aligned, as one inside a file's bytes is not.
template <class T>
T element(const void* values, std::size_t position) {
  T value;
  std::memcpy(&value, static_cast<const char*>(values) + position * sizeof(T), sizeof(T));
  return value;
}

template <class T>
void store(const Wanted& wanted, std::size_t position, double value) {
  constexpr double kMost = std::numeric_limits<T>::max();
  const bool in_range = value >= std::numeric_limits<T>::lowest() && value <= kMost;
  if (std::integral<T> ? !in_range || T(value) != value : !in_range && std::isfinite(value)) {
    refuse(wanted.name, "holds " + detail::text(value) +
                            ", which does not fit that type. Read it as WAYFIELD_FLOAT64");
  }
  const T narrow = T(value);
  std::memcpy(static_cast<char*>(wanted.room.items) + position * sizeof(T), &narrow, sizeof(T));
}

wayfield_code set_property(void* handle, const char* name, const auto& make_given) {
  return with(handle)([&](Object& object) {
    const Given given = make_given(text_of(name, "name"));
    Properties(&given, nullptr).visit(object);
  });
}

wayfield_code get_property(const void* handle, const char* name, Form form, std::int32_t type,
                           Room room) {
  return with(handle)([&](Object& object) {
    const Wanted wanted{text_of(name, "name"), form, checked_type(type), room};
    Properties(nullptr, &wanted).visit(object);
  });
}

}  // namespace

double Given::at(std::size_t position) const {
  switch (type) {
    case WAYFIELD_UINT8:
      return element<std::uint8_t>(values, position);
    case WAYFIELD_UINT16:
      return element<std::uint16_t>(values, position);
    case WAYFIELD_INT32:
      return element<std::int32_t>(values, position);
    case WAYFIELD_FLOAT32:
      return element<float>(values, position);
    default:
      return element<double>(values, position);
  }
}

bool Given::is_none() const { return form == Form::text ? text() == "none" : size == 0; }

double Given::number() const {
  if (form == Form::text) refuse(name, "takes a number, and not '" + std::string(text()) + "'");
  if (size != 1) refuse(name, "takes one number, and not a list");
  return a_number(at(0), name);
}

std::string_view Given::text() const {
  if (form != Form::text) refuse(name, "takes a text");
  return static_cast<const char*>(values);
}

std::size_t Given::rows(std::size_t columns, bool of_cells) const {
  if (is_none()) return 0;
  if (form != Form::array && (form != Form::cells || !of_cells)) {
    refuse(name, of_cells ? "takes a list of cells" : "takes an array of numbers");
  }
  if (size % columns != 0) {
    refuse(name, "takes rows of " + std::to_string(columns) + " numbers, but was given " +
                     std::to_string(size));
  }
  return size / columns;
}

void Wanted::number(std::optional<double> value) const {
  if (form == Form::number) return give(static_cast<double*>(room.items), value.value_or(kAbsent));
  if (form != Form::array) refuse(name, "is a number");
  if (takes(value ? 1 : 0) && value) put(0, *value);
}

void Wanted::text(std::string_view value) const {
  if (form != Form::text) refuse(name, "is a text");
  room.put_text(value);
}

void Wanted::lines(std::span<const std::string> texts) const {
  std::string all;
  for (const std::string& line : texts) {
    for (const char letter : line) all += letter == '\n' ? ' ' : letter;
    all += '\n';
  }
  text(all);
}

void Wanted::cells(const Grid& grid, std::span<const Cell> list) const {
  if (form == Form::cells) return room.put_cells(grid, list);
  rows(list, [&](Cell cell) { return to_row(grid.voxel(cell)); }, true);
}

bool Wanted::takes(std::uint64_t numbers, bool of_cells) const {
  if (form == Form::cells && of_cells) return room.takes(numbers / 3);
  if (form != Form::array) refuse(name, of_cells ? "is a list of cells" : "is an array of numbers");
  return room.takes(numbers);
}

void Wanted::put(std::size_t position, double value) const {
  switch (type) {
    case WAYFIELD_UINT8:
      return store<std::uint8_t>(*this, position, value);
    case WAYFIELD_UINT16:
      return store<std::uint16_t>(*this, position, value);
    case WAYFIELD_INT32:
      return store<std::int32_t>(*this, position, value);
    case WAYFIELD_FLOAT32:
      return store<float>(*this, position, value);
    default:
      return store<double>(*this, position, value);
  }
}

void take(const Given& given, double& value) { value = given.number(); }

void take(const Given& given, Limit limit) {
  limit.value = given.is_none() ? kInfinity : given.number();
}

void take(const Given& given, KeepAway& value) {
  if (given.rows(2) > 1) refuse(given.name, std::string("takes one row of ") + kColumns<KeepAway>);
  value = given.is_none() ? KeepAway{} : from_row<KeepAway>(given, 0);
}

void take(const Given& given, Values& layer) {
  const auto copy = [&]<class T>(std::vector<T> values) {
    take(given, values);
    layer = std::move(values);
  };
  if (given.is_none()) {
    layer = std::monostate();
  } else {
    given.type == WAYFIELD_FLOAT32 ? copy(std::vector<float>()) : copy(std::vector<double>());
  }
}

void take(const Given& given, std::string& value) { value = given.text(); }

void show(const Wanted& wanted, KeepAway value) { show(wanted, std::vector{value}); }

void show(const Wanted& wanted, const Values& layer) {
  if (const auto* narrow = std::get_if<std::vector<float>>(&layer)) return show(wanted, *narrow);
  if (const auto* wide = std::get_if<std::vector<double>>(&layer)) return show(wanted, *wide);
  show(wanted, std::vector<double>());
}

bool Properties::is_named(const char* name, bool suits) {
  if (!suits || found_) return false;
  if (known_ != nullptr) known_->append(known_->empty() ? "" : ", ").append(name);
  found_ = (given_ != nullptr ? given_->name : wanted_->name) == name;
  return found_;
}

void Properties::visit(Object& object) {
  object.properties(*this);
  if (found_) return;
  std::string known;
  known_ = &known;
  object.properties(*this);
  refuse(given_ != nullptr ? given_->name : wanted_->name,
         std::string(given_ != nullptr ? "cannot be set on " : "cannot be read from ") +
             object.noun + (known.empty() ? "; nothing can" : "; these can: " + known));
}

}  // namespace wayfield::c

using namespace wayfield::c;

wayfield_code wayfield_set_number(void* handle, const char* name, double value) {
  return set_property(handle, name, [&](std::string_view named) {
    return Given{named, Form::number, WAYFIELD_FLOAT64, &value, 1};
  });
}

wayfield_code wayfield_set_text(void* handle, const char* name, const char* text) {
  return set_property(handle, name, [&](std::string_view named) {
    return Given{named, Form::text, WAYFIELD_UINT8, &required(text, "text")};
  });
}

wayfield_code wayfield_set_cells(void* handle, const char* name, const wayfield_cell* cells,
                                 int32_t count) {
  return set_property(handle, name, [&](std::string_view named) {
    return Given{named, Form::cells, WAYFIELD_INT32, cells, 3 * size_of(cells, count, name)};
  });
}

wayfield_code wayfield_set_array(void* handle, const char* name, int32_t type, const void* values,
                                 int32_t count) {
  return set_property(handle, name, [&](std::string_view named) {
    return Given{named, Form::array, checked_type(type), values, size_of(values, count, name)};
  });
}

wayfield_code wayfield_reset(void* handle) {
  return with(handle)([](Object& object) { object.reset(); });
}

wayfield_code wayfield_get_number(const void* handle, const char* name, double* value) {
  return get_property(handle, name, Form::number, WAYFIELD_FLOAT64, {value});
}

wayfield_code wayfield_get_text(const void* handle, const char* name, char* text, int32_t capacity,
                                int32_t* count) {
  return get_property(handle, name, Form::text, WAYFIELD_UINT8, {text, capacity, count});
}

wayfield_code wayfield_get_cells(const void* handle, const char* name, wayfield_cell* cells,
                                 int32_t capacity, int32_t* count) {
  return get_property(handle, name, Form::cells, WAYFIELD_INT32, {cells, capacity, count});
}

wayfield_code wayfield_get_array(const void* handle, const char* name, int32_t type, void* values,
                                 int32_t capacity, int32_t* count) {
  return get_property(handle, name, Form::array, type, {values, capacity, count});
}
