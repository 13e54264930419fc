#pragma once

#include <filesystem>
#include <string_view>

#include "io/source.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {

/// Where a file that `owner` names is: there, or else beside `owner`. Refuses one that is missing,
/// or is no regular file.
[[nodiscard]] std::filesystem::path find_side_file(const Source& owner, std::string_view name);

/// The name without its folders, whichever system wrote it.
[[nodiscard]] std::filesystem::path side_file_name(std::string_view name);

/// Hands `read` the file that `owner` names on this line as its `role`, such as "image".
/// Any refusal then names both files.
template <class Read>
auto read_side_file(const Source& owner, std::size_t line, std::string_view role,
                    std::string_view name, Read read) {
  try {
    Source source(find_side_file(owner, name));
    return within_memory(source.name(), [&] { return read(source); });
  } catch (const Error& error) {
    owner.fail(line, concat("its ", role, " ", error.what()));
  }
}

}  // namespace wayfield::io
