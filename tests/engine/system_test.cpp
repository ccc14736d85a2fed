#include "engine/system/cores.h"
#include "engine/system/subprocess.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"

namespace fafnir::test {
namespace {

std::string output_of(const std::string& command) {
  system::Subprocess child(command);
  std::string text;
  while (child.read(text, 60) != system::Subprocess::Heard::end) continue;
  return text;
}

TEST_CASE("the program and the scripts count cores as a container's quota allows",
          "[system][posix]") {
  using Files = std::map<std::string, std::string>;
  const auto [groups, files, quota] = GENERATE(table<std::string, Files, int>({
      {"0::/\n", {{"cpu.max", "100000 100000\n"}}, 1},
      {"0::/\n", {{"cpu.max", "150000 100000\n"}}, 2},
      {"0::/\n", {{"cpu.max", "max 100000\n"}}, 0},
      {"0::/a/b\n", {{"a/cpu.max", "50000 100000\n"}, {"a/b/cpu.max", "max 100000\n"}}, 1},
      {"5:memory:/x\n4:cpu,cpuacct:/docker/x\n",
       {{"cpu,cpuacct/cpu.cfs_quota_us", "100000\n"},
        {"cpu,cpuacct/cpu.cfs_period_us", "100000\n"}},
       1},
      {"4:cpu:/\n", {{"cpu/cpu.cfs_quota_us", "-1\n"}, {"cpu/cpu.cfs_period_us", "100000\n"}}, 0},
  }));
  const TemporaryFolder root;
  root.write("proc/self/cgroup", groups);
  for (const auto& [name, text] : files) root.write("sys/fs/cgroup/" + name, text);
  CHECK(system::core_quota(root.path("")).value_or(0) == quota);

  const std::string script = "'" + case_path("../scripts/cores") + "' ";
  const int unlimited = std::stoi(output_of(script + root.path("nowhere")));
  CHECK(std::stoi(output_of(script + root.path("."))) ==
        (quota == 0 ? unlimited : std::min(quota, unlimited)));
}

TEST_CASE("there are never more threads than cores", "[system]") {
  CHECK(options_from("--threads 256").search.threads == std::min(256, system::core_count()));
}

}  // namespace
}  // namespace fafnir::test
