#pragma once

// Amounts that a user types with a unit.

#include <optional>
#include <string>
#include <string_view>

namespace wayfield::io {

/// A finite number, or a sum of numbers with units such as "1h30min", as so many of `base`. That is
/// "s", "m", "km/h" or "%"; any other takes only plain numbers.
[[nodiscard]] std::optional<double> amount_in(std::string_view base, std::string_view word);

/// What `amount_in` takes, for a message: "seconds, or a number with s, min, h or d".
[[nodiscard]] std::string_view amounts_taken(std::string_view base);

/// A time or a length in the largest unit that keeps it whole: "90 min", "2 km". Otherwise "7.5".
[[nodiscard]] std::string in_whole_units(double amount, std::string_view base);

}  // namespace wayfield::io
