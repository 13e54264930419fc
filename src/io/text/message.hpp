#pragma once

// The pieces of error messages. These readers build with a compiler alone, so there is no fmt.

#include <concepts>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include "io/text/number.hpp"

namespace wayfield::io {

inline void append(std::string& text, std::string_view part) { text += part; }
inline void append(std::string& text, double number) { append_number(text, number); }
void append(std::string& text, std::integral auto number) { text += std::to_string(number); }

/// A text or a number, on its way into a message. It does not own the text.
class MessagePart {
 public:
  MessagePart(std::string_view text) : kind_(Kind::text), text_(text) {}
  MessagePart(double number) : kind_(Kind::real), real_(number) {}
  MessagePart(std::signed_integral auto number) : kind_(Kind::integer), integer_(number) {}
  MessagePart(std::unsigned_integral auto number) : kind_(Kind::natural), natural_(number) {}

  [[nodiscard]] static std::string join(std::initializer_list<MessagePart> parts);

 private:
  enum class Kind { text, real, integer, natural } kind_;
  union {
    std::string_view text_;
    double real_;
    long long integer_;
    unsigned long long natural_;
  };
};

/// There are hundreds of calls, so each only lists its parts, and one function joins them.
template <class... Parts>
[[nodiscard]] std::string concat(const Parts&... parts) {
  return MessagePart::join({MessagePart(parts)...});
}

/// Controls, direction marks and invalid UTF-8 become \xNN, so that a terminal shows them as text.
[[nodiscard]] std::string printable(std::string_view text);

/// A value from a user's file: printable, in quotes, and cut short if it is long.
[[nodiscard]] std::string quote(std::string_view value);

/// "a, b and c", with `last` before the last; a long list ends in "and 7 more".
[[nodiscard]] std::string list(std::span<const std::string> items, std::string_view last = "and");

/// "1 row", "2 rows".
[[nodiscard]] std::string count_of(std::size_t count, std::string_view noun);

/// In m2, or in km2 if it is large.
[[nodiscard]] std::string area_text(double square_metres);

/// A cost as people read it: rounded, and with its unit if it has one.
[[nodiscard]] std::string amount_text(double amount, std::string_view unit);

}  // namespace wayfield::io
