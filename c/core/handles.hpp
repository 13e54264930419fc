#pragma once

// What every function of wayfield.h goes through: it finds the objects behind the handles, holds
// them against other threads, and turns an exception into a code.

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "wayfield.h"
#include "wayfield/error.hpp"
#include "wayfield/rules.hpp"

namespace wayfield::c {

class Properties;
struct GridObject;
struct Object;

/// An error whose code is not `WAYFIELD_ERROR_ARGUMENT`.
struct CodedError : Error {
  CodedError(wayfield_code its_code, const std::string& message) : Error(message), code(its_code) {}
  wayfield_code code;
};

/// A list of tables of busy cells. It never changes, so a call can let go of just what it held.
using Tables = std::shared_ptr<const std::vector<std::shared_ptr<Object>>>;

/// What a handle stands for.
struct Object : std::enable_shared_from_this<Object> {
  explicit Object(const char* its_noun) : noun(its_noun) {}
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;
  virtual ~Object();

  virtual void properties(Properties& each);
  virtual void reset();

  /// Puts it on the grid and under the rules of another.
  void follow(const Object& other);

  const char* const noun;  ///< The `kNoun` of its class, such as "a grid", which tells its kind.
  bool shared = true;      ///< False if even reading it changes its memory.

  // A call that uses this object also holds its grid and its tables, for reading.
  std::shared_ptr<GridObject> grid;
  Tables tables;
  std::shared_ptr<const Rules> rules;

  // The lock of the table of handles guards these.
  int readers = 0;
  int editors_waiting = 0;
  bool changing = false;
};

/// The object as one of that class, or null.
template <class Kind, class Any>
[[nodiscard]] auto* as(Any& object) {
  using Result = std::conditional_t<std::is_const_v<Any>, const Kind, Kind>;
  return object.noun == Kind::kNoun ? static_cast<Result*>(&object) : nullptr;
}

[[noreturn]] void wrong_kind(const Object& object, const char* wanted);

template <class Kind>
[[nodiscard]] std::shared_ptr<Kind> share(const Kind& object) {
  return std::static_pointer_cast<Kind>(const_cast<Kind&>(object).shared_from_this());
}

/// One handle of a call.
struct Claim {
  const void* handle = nullptr;
  const char* noun = nullptr;  ///< Null for any kind.
  bool changes = false;
  bool optional = false;
  std::shared_ptr<Object> object{};
  Tables tables{};
};

/// Holds the claims while it calls `work(context)`, and returns the code.
wayfield_code run(std::span<Claim> claims, void (*work)(void*), void* context) noexcept;

[[nodiscard]] void* open_handle(std::shared_ptr<Object> object);

/// While one of these lives, its thread is in the user's callback, and a call there must not wait.
struct InCallback {
  InCallback();
  InCallback(const InCallback&) = delete;
  InCallback& operator=(const InCallback&) = delete;
  ~InCallback();
};

/// Marks a handle that may be null. The body of the call then gets a pointer.
template <class Handle>
struct Maybe {
  const Handle* handle;
};
template <class Handle>
[[nodiscard]] Maybe<Handle> maybe(const Handle* handle) {
  return {handle};
}

// Each type of wayfield.h is defined as an empty tag that names its class of `Object`. A pointer to
// const is held for reading, and any other for changing.

template <class Handle>
Claim claim_of(Handle* handle) {
  if constexpr (std::is_void_v<Handle>) {
    return {handle, nullptr, !std::is_const_v<Handle>};
  } else {
    return {handle, Handle::Object::kNoun, !std::is_const_v<Handle>};
  }
}
template <class Handle>
Claim claim_of(Maybe<Handle> given) {
  return {given.handle, Handle::Object::kNoun, false, true};
}

template <class Handle>
auto& object_of(Handle* /*handle*/, const Claim& claim) {
  if constexpr (std::is_void_v<Handle>) {
    return *claim.object;
  } else if constexpr (std::is_const_v<Handle>) {
    return static_cast<const typename Handle::Object&>(*claim.object);
  } else {
    return static_cast<typename Handle::Object&>(*claim.object);
  }
}
template <class Handle>
auto* object_of(Maybe<Handle> /*given*/, const Claim& claim) {
  return static_cast<const typename Handle::Object*>(claim.object.get());
}

/// `with(handles...)(body)` is one call: the body gets their objects, and may throw.
template <class... Handles>
[[nodiscard]] auto with(Handles... handles) {
  return [=](const auto& body) {
    std::array<Claim, sizeof...(Handles)> claims{claim_of(handles)...};
    auto work = [&] {
      [&]<std::size_t... kAt>(std::index_sequence<kAt...>) {
        body(object_of(handles, claims[kAt])...);
      }(std::index_sequence_for<Handles...>());
    };
    return run(claims, [](void* context) { (*static_cast<decltype(work)*>(context))(); }, &work);
  };
}

/// Refuses a null pointer, by the name of its parameter.
void require(const void* pointer, const char* name);

template <class T>
[[nodiscard]] T& required(T* pointer, const char* name) {
  require(pointer, name);
  return *pointer;
}

/// Like `with`, but the body returns a new object, or null, whose handle goes to `made`.
template <class Made, class... Handles>
[[nodiscard]] auto make(Made** made, Handles... handles) {
  if (made != nullptr) *made = nullptr;
  return [=](const auto& body) {
    return with(handles...)([&](auto&&... objects) {
      if (made == nullptr) throw Error("the last argument, which gets the new handle, is NULL");
      std::shared_ptr<typename Made::Object> object = body(objects...);
      if (object) *made = static_cast<Made*>(open_handle(std::move(object)));
    });
  };
}

/// For a handle that begins empty.
template <class Made>
[[nodiscard]] wayfield_code make_empty(Made** made) {
  return make(made)([] { return std::make_shared<typename Made::Object>(); });
}

/// Writes a single number, which the caller need not ask for.
template <class T>
void give(T* place, auto value) {
  if (place != nullptr) *place = static_cast<T>(value);
}

}  // namespace wayfield::c
