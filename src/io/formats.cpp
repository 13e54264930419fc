#include "io/formats.hpp"

#include <array>

#include "io/text/encoding.hpp"
#include "io/text/lines.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

constexpr std::array kFormats = {
    // Known by a signature in their first bytes.
    &kNpy,
    // Text that is known by how it opens.
    &kMovingAi,
    &kPacman,
    &kJsonRows,
    // Text that is known by what it is made of.
    &kTable,
    &kLetters,
    &kDigits,
    &kLay,
    &kMaze,
};

const Format& format_of(Source& source, const LoadOptions& options) {
  for (const Format* format : kFormats) {
    if (format->recognises(source, options)) return *format;
  }
  if (looks_like_text(source.head()) && !Lines(source.text()).next_filled()) {
    source.fail("is empty");
  }
  std::vector<std::string> names;
  for (const Format* format : kFormats) {
    if (format->read != nullptr) names.emplace_back(format->name);
  }
  source.fail(concat("is in no known format; it starts ", quote(source.head().substr(0, 12)),
                     ". The formats are ", list(names),
                     ", and `legend` gives meaning to other characters"));
}

}  // namespace

Reading read_map(Source& source, const LoadOptions& options) {
  const Format& format = format_of(source, options);
  if (format.read == nullptr) {
    source.fail(concat("this build cannot read ", format.name, " files. Install ", format.package,
                       " and build again"));
  }
  Reading reading = format.read(source, options);
  reading.format = format.name;
  if (!source.path().empty()) reading.files.insert(reading.files.begin(), source.path().string());
  give_meaning(source, options, reading);
  return reading;
}

}  // namespace wayfield::io
