#include "io/gis/module.hpp"

#include <algorithm>
#include <cstdlib>

#include "io/system/system.hpp"
#include "io/text/message.hpp"
#include "wayfield/error.hpp"

#ifdef WAYFIELD_GDAL_FILE
#include <dlfcn.h>

#include "io/gis/room.hpp"
#endif

namespace wayfield::io {
namespace {

namespace fs = std::filesystem;

#ifdef WAYFIELD_GDAL_FILE

/// The program, or the shared library such as a Python extension, that this code is part of.
fs::path own_binary() {
  std::error_code error;
  Dl_info self{};
  const bool known = dladdr(reinterpret_cast<void*>(&own_binary), &self) != 0;
  // A program's name here is its first argument, which may be anything.
  const fs::path name = known && self.dli_fname != nullptr ? self.dli_fname : "";
  if (name.is_absolute() && fs::exists(name, error)) return fs::canonical(name, error);
  return fs::read_symlink("/proc/self/exe", error);
}

/// A bare name leaves the search to the system, which knows the run path that CMake gave.
fs::path module_path() {
  if (const char* const named = std::getenv("WAYFIELD_GDAL_MODULE")) return named;
  const fs::path folder = own_binary().parent_path();
  for (const fs::path& place :
       {folder, folder / WAYFIELD_GDAL_FROM_BIN, fs::path(WAYFIELD_GDAL_INSTALLED),
        fs::path(WAYFIELD_GDAL_PACKAGED)}) {
    std::error_code ignored;
    const fs::path file = place / WAYFIELD_GDAL_FILE;
    if (file.is_absolute() && fs::exists(file, ignored)) return file;
  }
  return WAYFIELD_GDAL_FILE;
}

GdalModule load_module() {
  constexpr std::size_t kLibrariesMegabytes = 384;  // With a thread's stack and heap.
  require_room(kLibrariesMegabytes);
  // Never closed: GDAL keeps threads and exit handlers.
  void* const library = dlopen(module_path().c_str(), RTLD_LAZY | RTLD_LOCAL);
  void* const entry = library != nullptr ? dlsym(library, WAYFIELD_GDAL_ENTRY) : nullptr;
  if (entry != nullptr) return {reinterpret_cast<GdalEntry*>(entry)};
  const char* const reason = dlerror();
  return {nullptr, concat("needs GDAL, whose module cannot be loaded (",
                          reason != nullptr ? reason : "", "). Install libgdal-dev and build ",
                          "again, or name the module in WAYFIELD_GDAL_MODULE")};
}

#elif defined(__EMSCRIPTEN__)

GdalModule load_module() {
  return {nullptr, "wayfield for JavaScript cannot read this format. The wayfield command can"};
}

#else

GdalModule load_module() {
  if (kWindowsNames) {
    return {nullptr, "needs GDAL, which wayfield for Windows lacks. Use wayfield for Linux"};
  }
  return {nullptr, "needs GDAL, which this build lacks. Install libgdal-dev and build again"};
}

#endif

GdalModule module_for([[maybe_unused]] GdalUse use) {
#ifdef WAYFIELD_BORROWS_GDAL
  if (std::getenv("WAYFIELD_GDAL_MODULE") == nullptr) return borrowed_gdal(use);
#endif
  static const GdalModule loaded = load_module();
  return loaded;
}

GdalEntry* required_entry(std::string_view subject, GdalUse use) {
  const GdalModule found = module_for(use);
  if (found.entry == nullptr) throw Error(concat(subject, ": ", found.problem));
  return found.entry;
}

}  // namespace

bool has_gdal() { return module_for(GdalUse::general).entry != nullptr; }

void require_gdal(std::string_view subject) { required_entry(subject, GdalUse::general); }

void with_gdal(std::string_view subject, const GdalJob& job, GdalUse use) {
  std::optional<std::string> failure;
  required_entry(subject, use)(job, failure);
  if (failure) throw Error(concat(subject, ": ", printable(*failure)));
}

GisFile gis_file(Source& source) {
  if (source.path().empty()) return {fs::path(source.name()).filename().string(), source.bytes()};
  // GDAL takes some relative names, such as PG:x, for a server's.
  return {fs::absolute(source.path()).string()};
}

}  // namespace wayfield::io
