// A command that is stopped, or runs out of disk or memory, loses nothing and says what happened.

#include <thread>

#include "cli/shell.hpp"

#ifdef __linux__
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

namespace wayfield::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

class Failures : public Shell {
 protected:
  Failures() {
    write("maze", "S" + std::string(40'000, '.') + "E\n" + std::string(40'002, '#') + "\n");
    write("queries.csv", "0,0,1,0\n");
  }

  static void fill_the_disk() {
    for (const std::string name : {"a.csv", "a.json", "a.npy"}) {
      for (const char* command : {"route maze", "field maze --to E", "matrix maze"}) {
        expect_full_disk(command + (" --output " + name), {name});
      }
    }
    expect_full_disk("route maze --poses a.csv", {"a.csv"});
    expect_full_disk("index maze --output a.index", {"a.index"});
#ifdef WAYFIELD_HAS_PNG
    for (const char* command : {"route maze", "field maze --to E", "compare maze"}) {
      expect_full_disk(command + std::string(" --output a.png"), {"a.png"});
    }
#endif
    // The directions would fit, but go with the costs.
    const std::string two = "wayfield field maze --to E --output a.npy --directions b.npy";
    EXPECT_EQ(run_in_vain("ulimit -f 200; " + two, {"a.npy", "b.npy"}).status, 2);
  }

  static void stop_midway(bool killed_too) {
    expect_clean_ends("field maze --to E --output a.npy --directions a.json --nearest pipe.csv",
                      {"a.npy", "a.json"}, killed_too);
    expect_clean_ends("route maze --output a.csv --poses pipe.csv", {"a.csv"}, killed_too);
  }
};

TEST_F(Failures, OfTheDiskLeaveTheOldFiles) { fill_the_disk(); }

#ifdef __linux__
TEST_F(Failures, BySignalsLeaveTheOldFiles) { stop_midway(true); }

TEST_F(Failures, LeaveTheOldFilesOnADiskWithoutUnnamedOnes) {
  // The filter holds for this thread and the commands that it starts.
  std::thread([] {
    std::array<sock_filter, 6> rules = {{
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_openat, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args[2])),
        BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, O_TMPFILE & ~O_DIRECTORY, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EOPNOTSUPP),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    }};
    const sock_fprog program{rules.size(), rules.data()};
    ASSERT_EQ(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), 0);
    ASSERT_EQ(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program), 0);
    ASSERT_LT(open(".", O_TMPFILE | O_RDWR, 0600), 0);
    fill_the_disk();
    stop_midway(false);
    output("matrix maze --output a.csv");
    EXPECT_EQ(read("a.csv"), "40001\n");
  }).join();
}
#endif

TEST_F(Failures, OfStandardOutputAreErrors) {
  write("hill", "SbcdefghijklmnopqrstuvwxyE\n");
  for (const std::string command :
       {"route maze", "field maze --to E", "batch maze queries.csv", "matrix maze", "compare maze",
        "index maze --output a.index", "info maze", "solve hill-climb hill", "solve pacman maze",
        "--help", "--version"}) {
    EXPECT_THAT(refusal(command + " > /dev/full"), HasSubstr("cannot be written")) << command;
  }
  EXPECT_EQ(run("env --default-signal wayfield route maze --json | true; exit $PIPESTATUS").status,
            141);
  EXPECT_EQ(run("trap '' PIPE; wayfield route maze --json | true; exit $PIPESTATUS").status, 2);
}

TEST_F(Failures, OfMemoryNameTheMap) {
  if (!can_limit_memory()) GTEST_SKIP();
  run("yes " + std::string(2000, 'a') + " | head -n 5000 | sed '1s/aa/SE/' > wide");
  for (const std::string command :
       {"route wide --output a.csv", "field wide --to E", "batch wide queries.csv", "matrix wide",
        "compare wide", "index wide --output a.csv", "info wide", "solve hill-climb wide",
        "solve pacman wide"}) {
    const Outcome outcome = run_in_vain("ulimit -v 30000; wayfield " + command, {"a.csv"});
    EXPECT_EQ(outcome.status, 2) << command;
    EXPECT_THAT(outcome.err, StartsWith("wayfield: wide: there is not enough memory")) << command;
  }
}

TEST_F(Failures, OfMemoryInTheSearchAreNotTakenForNoRoute) {
  if (!can_limit_memory()) GTEST_SKIP();
  run("(echo SbcdefghijklmnopqrstuvwxyE | sed s/E/E" + std::string(974, 'z') + "/; yes " +
      std::string(1000, 'z') + " | head -n 2000) > hill");
  for (const std::string command : {"solve hill-climb", "route --algorithm bfs --to 999,2000"}) {
    int status = 2;
    for (int limit = 20'000; status == 2 && limit < 200'000; limit += 4000) {
      status = run("ulimit -v " + std::to_string(limit) + "; wayfield " + command + " hill").status;
    }
    EXPECT_EQ(status, 0) << command;
  }
}

TEST_F(Failures, OfThreadsLeaveTheWorkToOne) {
  if (!can_limit_memory()) GTEST_SKIP();
  write("queries.csv", "0,0,1,0\n0,0,9,0\n");
  for (const std::string command : {"batch maze queries.csv", "matrix maze --from S --from E",
                                    "field maze --to E", "index maze --output a.index"}) {
    // A thread's stack is as large as this limit says.
    EXPECT_EQ(run("ulimit -s 2000000 -v 1000000 && wayfield " + command + " --threads 4").out,
              output(command));
  }
}

}  // namespace
}  // namespace wayfield::testing
