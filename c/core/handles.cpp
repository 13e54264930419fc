#include "core/handles.hpp"

#include <algorithm>
#include <condition_variable>
#include <limits>
#include <mutex>
#include <new>
#include <string_view>

#include "base/parts.hpp"
#include "core/objects.hpp"
#include "wayfield/names.hpp"
#include "wayfield/version.hpp"

namespace wayfield::c {
namespace {

// Neither has a destructor, so a call is safe while its thread or the process ends.
thread_local std::array<char, 4096> last_message;
thread_local int callbacks_entered = 0;
/// A step rule that searches with itself would otherwise overflow the stack.
constexpr int kMaxCallbacks = 8;

wayfield_code failed(wayfield_code code, std::string_view message) {
  std::size_t size = std::min(message.size(), last_message.size() - 1);
  while (size < message.size() && size > 0 && (message[size] & 0xC0) == 0x80) --size;
  last_message[message.copy(last_message.data(), size)] = '\0';
  return code;
}

/// A handle is a serial number. Its low bits are its slot, and the rest are that slot's generation.
/// One lock guards the slots and who holds each object, so a call takes all that it needs at once,
/// and no order of locks can deadlock.
class HandleTable {
 public:
  std::uintptr_t open(std::shared_ptr<Object> object) {
    const std::lock_guard lock(mutex_);
    if (2 * (count_ + 1) > slots_.size()) grow();
    // Handles are never negative, which WebAssembly's callers would have to allow for.
    constexpr std::uintptr_t kLast = std::numeric_limits<std::intptr_t>::max();
    do {
      serial_ = serial_ == kLast ? kFirst : serial_ + 1;
    } while (slot(serial_).object);
    slot(serial_) = {serial_, std::move(object)};
    ++count_;
    return serial_;
  }

  /// The object is returned, so that it is not destroyed under the lock.
  std::shared_ptr<Object> close(const void* handle) {
    const std::lock_guard lock(mutex_);
    std::shared_ptr<Object> object = std::move(find(handle, nullptr));
    --count_;
    return object;
  }

  std::size_t count() {
    const std::lock_guard lock(mutex_);
    return count_;
  }

  void hold(std::span<Claim> claims) {
    if (callbacks_entered > kMaxCallbacks && !claims.empty()) {
      throw Error("step rules have searched inside each other more than " +
                  std::to_string(kMaxCallbacks) + " deep. Does one search with itself?");
    }
    std::unique_lock lock(mutex_);
    for (Claim& claim : claims) {
      if (claim.handle == nullptr && claim.optional) continue;
      claim.object = find(claim.handle, claim.noun);
      claim.changes = claim.changes || !claim.object->shared;
    }
    if (!are_free(claims)) wait(lock, claims);
    for (Claim& claim : claims) {
      if (claim.object) claim.tables = claim.object->tables;
    }
    mark(claims, 1);
  }

  void release(std::span<Claim> claims) {
    const std::lock_guard lock(mutex_);
    mark(claims, -1);
    if (waiting_ > 0) released_.notify_all();
  }

 private:
  /// A small number that is passed by mistake is then no handle.
  static constexpr std::uintptr_t kFirst = 1 << 20;

  struct Slot {
    std::uintptr_t serial = 0;
    std::shared_ptr<Object> object{};
  };

  Slot& slot(std::uintptr_t serial) { return slots_[serial & (slots_.size() - 1)]; }

  void grow() {
    std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
    for (Slot& kept : old) {
      if (kept.object) slot(kept.serial) = std::move(kept);
    }
  }

  std::shared_ptr<Object>& find(const void* handle, const char* noun) {
    const auto serial = reinterpret_cast<std::uintptr_t>(handle);
    Slot& found = slot(serial);
    if (found.serial != serial || !found.object) {
      throw CodedError(WAYFIELD_ERROR_HANDLE,
                       std::string("the handle") + (noun ? std::string(" of ") + noun : "") +
                           (handle == nullptr ? " is NULL" : " is closed, or was never one"));
    }
    if (noun != nullptr && found.object->noun != noun) wrong_kind(*found.object, noun);
    return found.object;
  }

  static bool may_read(const Object& object) {
    // A callback's own call is what the editor waits for.
    return !object.changing && (object.editors_waiting == 0 || callbacks_entered > 0);
  }

  static bool is_free(const Claim& claim) {
    const Object& object = *claim.object;
    if (claim.changes ? object.changing || object.readers > 0 : !may_read(object)) return false;
    if (object.grid && !may_read(*object.grid)) return false;
    return !object.tables ||
           std::ranges::all_of(*object.tables, [](const auto& table) { return may_read(*table); });
  }

  static bool are_free(std::span<Claim> claims) {
    return std::ranges::all_of(claims,
                               [](const Claim& one) { return !one.object || is_free(one); });
  }

  void wait(std::unique_lock<std::mutex>& lock, std::span<Claim> claims) {
    // With one thread, only a callback can find anything in use.
    if (callbacks_entered > 0 || !detail::linked(detail::kThreadsPart)) {
      throw CodedError(WAYFIELD_ERROR_IN_USE,
                       "a step rule cannot edit the grid, or use a handle that a search is using");
    }
    // An edit goes ahead of later queries, which might otherwise overlap for ever. Such calls give
    // way to each other only from a query to its table to its grid, and so never in a ring.
    Object& first = *claims[0].object;
    const int edits = claims.size() == 1 && claims[0].changes && !first.rules ? 1 : 0;
    first.editors_waiting += edits;
    ++waiting_;
    released_.wait(lock, [&] { return are_free(claims); });
    --waiting_;
    first.editors_waiting -= edits;
  }

  static void mark(std::span<Claim> claims, int change) {
    for (const Claim& claim : claims) {
      if (!claim.object) continue;
      if (claim.changes) {
        claim.object->changing = change > 0;
      } else {
        claim.object->readers += change;
      }
      if (claim.object->grid) claim.object->grid->readers += change;
      if (!claim.tables) continue;
      for (const auto& table : *claim.tables) table->readers += change;
    }
  }

  std::mutex mutex_;
  std::condition_variable released_;
  std::vector<Slot> slots_ = std::vector<Slot>(64);
  std::size_t count_ = 0;
  std::uintptr_t serial_ = kFirst;
  int waiting_ = 0;
};

/// It is never destroyed, since a finaliser may close a handle while the process ends.
HandleTable& handle_table() {
  static auto* const table = new HandleTable();
  return *table;
}

class Holding {
 public:
  explicit Holding(std::span<Claim> claims) : claims_(claims) { handle_table().hold(claims); }
  Holding(const Holding&) = delete;
  Holding& operator=(const Holding&) = delete;
  ~Holding() { handle_table().release(claims_); }

 private:
  std::span<Claim> claims_;
};

}  // namespace

Object::~Object() = default;
void Object::properties(Properties& /*each*/) {}
void Object::reset() { wrong_kind(*this, "rules, layers, a query or load options"); }

void Object::follow(const Object& other) {
  grid = other.grid;
  rules = other.rules;
}

void wrong_kind(const Object& object, const char* wanted) {
  throw CodedError(WAYFIELD_ERROR_HANDLE,
                   std::string("this call takes ") + wanted + ", but was given " + object.noun);
}

void require(const void* pointer, const char* name) {
  if (pointer == nullptr) throw Error(std::string("`") + name + "` is NULL");
}

InCallback::InCallback() { ++callbacks_entered; }
InCallback::~InCallback() { --callbacks_entered; }

void* open_handle(std::shared_ptr<Object> object) {
  return reinterpret_cast<void*>(handle_table().open(std::move(object)));
}

wayfield_code run(std::span<Claim> claims, void (*work)(void*), void* context) noexcept {
  try {
    const Holding holding(claims);
    work(context);
    return WAYFIELD_OK;
  } catch (const CodedError& error) {
    return failed(error.code, error.what());
  } catch (const Error& error) {
    return failed(WAYFIELD_ERROR_ARGUMENT, error.what());
  } catch (const std::bad_alloc&) {
    return failed(WAYFIELD_ERROR_MEMORY, "there is not enough memory");
  } catch (const std::length_error&) {
    return failed(WAYFIELD_ERROR_MEMORY, "there is not enough memory");
  } catch (const std::exception& error) {
    return failed(WAYFIELD_ERROR_SYSTEM, error.what());
  }
}

}  // namespace wayfield::c

using namespace wayfield;
using namespace wayfield::c;

#define WAYFIELD_QUOTE(major, minor, patch) #major "." #minor "." #patch
#define WAYFIELD_VERSION_TEXT(...) WAYFIELD_QUOTE(__VA_ARGS__)

const char* wayfield_version() {
  return WAYFIELD_VERSION_TEXT(WAYFIELD_VERSION_MAJOR, WAYFIELD_VERSION_MINOR,
                               WAYFIELD_VERSION_PATCH);
}

const char* wayfield_error_message() { return last_message.data(); }

const char* wayfield_status_name(int32_t status) {
  static_assert(int(Status::timed_out) == WAYFIELD_TIMED_OUT &&
                    kNames<Status>.size() == WAYFIELD_TIMED_OUT + 1,
                "A new status goes last, and into wayfield_statuses and js/src/route.ts");
  // Each name is a literal, and so ends in a zero.
  return std::size_t(status) < kNames<Status>.size() ? kNames<Status>[status].data() : "";
}

wayfield_code wayfield_close(void* handle) {
  return handle == nullptr ? WAYFIELD_OK : with()([&] { handle_table().close(handle); });
}

int32_t wayfield_open_handles() {
  int32_t count = 0;
  with()([&] { count = int32_t(handle_table().count()); });
  return count;
}
