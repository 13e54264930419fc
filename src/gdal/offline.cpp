// A GIS file can name others, and those can be addresses: a VRT's sources, a mask beside a GeoTIFF,
// a schema. Several of GDAL's libraries have network code of their own, so no setting closes every
// way. The work therefore runs on a thread that Linux refuses sockets and new programs. The
// settings end with that thread, so a program that uses GDAL itself keeps its own. The limit also
// binds any thread that GDAL starts meanwhile.

#include <cpl_conv.h>
#include <cpl_http.h>

#include <csignal>
#include <exception>
#include <system_error>
#include <thread>

#include "gdal/parts.hpp"
#include "io/gis/room.hpp"

#ifdef __linux__
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <cerrno>
#include <cstddef>
#endif

namespace wayfield::gdal {
namespace {

constexpr std::array<std::array<const char*, 2>, 8> kSettings = {{
    {"CPL_VSIL_CURL_ALLOWED_FILENAME", "none"},
    {"GDAL_VRT_ENABLE_PYTHON", "NO"},
    {"VRT_NUM_THREADS", "1"},                  // Other threads would have none of these settings.
    {"CPL_VSIL_GZIP_WRITE_PROPERTIES", "NO"},  // Reading leaves no file behind.
    {"GDAL_ONE_BIG_READ", "NO"},               // That way fills a cut-off file with zeros.
    {"GDAL_ERROR_ON_LIBJPEG_WARNING", "YES"},
    {"GTIFF_REPORT_COMPD_CS", "YES"},  // It has the unit of the heights.
    {"AAIGRID_DATATYPE", "Float64"},
}};

void refuse_sockets_and_programs() {
#if defined(__linux__) && defined(SYS_socket)
  std::array<sock_filter, 6> rules = {{
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_socket, 3, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_execve, 2, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_execveat, 1, 0),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES),
  }};
  const sock_fprog program{rules.size(), rules.data()};
  // Where the kernel has no filters, the settings and the checks of `Input` remain.
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0) {
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program);
  }
#endif
}

CPLHTTPResult* refuse_fetch(const char* /*url*/, CSLConstList /*options*/,
                            GDALProgressFunc /*progress*/, void* /*progress_data*/,
                            CPLHTTPFetchWriteFunc /*write*/, void* /*write_data*/, void* /*data*/) {
  auto* result = static_cast<CPLHTTPResult*>(CPLCalloc(1, sizeof(CPLHTTPResult)));
  result->nStatus = 1;
  result->pszErrBuf = CPLStrdup("wayfield opens local files only");
  return result;
}

/// PROJ fetches datum grids where its settings allow, and fails if it then cannot.
class WithoutDownloads {
 public:
  WithoutDownloads() {
    CPLHTTPPushFetchCallback(refuse_fetch, nullptr);
    if (fetched_grids_) OSRSetPROJEnableNetwork(FALSE);
  }
  ~WithoutDownloads() {
    if (fetched_grids_) OSRSetPROJEnableNetwork(TRUE);
    CPLHTTPPopFetchCallback();
  }
  WithoutDownloads(const WithoutDownloads&) = delete;
  WithoutDownloads& operator=(const WithoutDownloads&) = delete;

 private:
  bool fetched_grids_ = OSRGetPROJEnableNetwork() != 0;
};

/// GDAL's own threads inherit this and outlive the job, and a signal belongs to the caller.
void block_signals() {
  sigset_t signals;
  sigfillset(&signals);
  for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL}) sigdelset(&signals, fault);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

}  // namespace

void run_offline(const std::function<void()>& job) {
  io::require_room();
  std::exception_ptr thrown;
  const auto run = [&] {
    try {
      const Errors unheard;
      block_signals();
      refuse_sockets_and_programs();
      for (const auto& [name, value] : kSettings) CPLSetThreadLocalConfigOption(name, value);
      const WithoutDownloads local_files_only;
      job();
    } catch (...) {
      thrown = std::current_exception();
    }
  };
  try {
    std::thread(run).join();
  } catch (const std::system_error&) {
    throw Failure(
        "needs a thread for GDAL, and there is not enough memory or too many are running");
  }
  if (thrown) std::rethrow_exception(thrown);
}

}  // namespace wayfield::gdal
