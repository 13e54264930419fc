// All that both modules ask of JavaScript. The calls that the C library would make to an operating
// system are answered here, so that a module needs no script of Emscripten's beside it.

#include <wasi/api.h>

#include <cerrno>
#include <cstddef>

#include "wayfield.h"

extern "C" {

/// In milliseconds.
[[clang::import_module("host"), clang::import_name("now")]] double host_now();

[[clang::import_module("host"), clang::import_name("step_rule")]] double call_step_rule(
    const wayfield_step* step, void* context);

/// What to give `wayfield_set_step_rule`, so that the import `step_rule` is called.
[[clang::export_name("host_step_rule")]] wayfield_step_rule host_step_rule() {
  return call_step_rule;
}

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): WASI names them.
__wasi_errno_t __wasi_clock_time_get(__wasi_clockid_t /*clock*/, __wasi_timestamp_t /*precision*/,
                                     __wasi_timestamp_t* nanoseconds) {
  *nanoseconds = __wasi_timestamp_t(host_now() * 1e6);
  return __WASI_ERRNO_SUCCESS;
}

__wasi_errno_t __wasi_environ_sizes_get(__wasi_size_t* count, __wasi_size_t* bytes) {
  *count = *bytes = 0;
  return __WASI_ERRNO_SUCCESS;
}
__wasi_errno_t __wasi_environ_get(uint8_t** /*entries*/, uint8_t* /*text*/) {
  return __WASI_ERRNO_SUCCESS;
}

// No file is ever open.
__wasi_errno_t __wasi_fd_close(__wasi_fd_t /*file*/) { return __WASI_ERRNO_BADF; }
__wasi_errno_t __wasi_fd_read(__wasi_fd_t /*file*/, const __wasi_iovec_t* /*pieces*/,
                              size_t /*count*/, __wasi_size_t* /*read*/) {
  return __WASI_ERRNO_BADF;
}
__wasi_errno_t __wasi_fd_write(__wasi_fd_t /*file*/, const __wasi_ciovec_t* /*pieces*/,
                               size_t /*count*/, __wasi_size_t* /*written*/) {
  return __WASI_ERRNO_BADF;
}
__wasi_errno_t __wasi_fd_seek(__wasi_fd_t /*file*/, __wasi_filedelta_t /*offset*/,
                              __wasi_whence_t /*whence*/, __wasi_filesize_t* /*position*/) {
  return __WASI_ERRNO_BADF;
}
__wasi_errno_t __wasi_fd_sync(__wasi_fd_t /*file*/) { return __WASI_ERRNO_BADF; }

// Nor is there any folder.
int __syscall_getcwd(char* /*path*/, size_t /*size*/) { return -ENOSYS; }
int __syscall_getdents64(int /*folder*/, void* /*entries*/, size_t /*size*/) { return -ENOSYS; }
int __syscall_readlinkat(int /*folder*/, const char* /*path*/, char* /*target*/, size_t /*size*/) {
  return -ENOSYS;
}
int __syscall_fchmodat2(int /*folder*/, const char* /*path*/, int /*mode*/, int /*flags*/) {
  return -ENOSYS;
}
int __syscall_unlinkat(int /*folder*/, const char* /*path*/, int /*flags*/) { return -ENOSYS; }
int __syscall_rmdir(const char* /*path*/) { return -ENOSYS; }
int __syscall_renameat(int /*folder*/, const char* /*path*/, int /*new_folder*/,
                       const char* /*new_path*/) {
  return -ENOSYS;
}

void __wasi_proc_exit(__wasi_exitcode_t /*code*/) { __builtin_trap(); }
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

/// The package makes its views of the memory anew when it finds them detached.
void emscripten_notify_memory_growth(std::size_t /*memory*/) {}

}  // extern "C"
