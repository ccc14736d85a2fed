#include "engine/system/cores.h"

#ifdef __linux__
#include <sched.h>
#endif
#ifdef __APPLE__
#include <sys/sysctl.h>
#endif
#ifdef __x86_64__
#include <cpuid.h>
#endif

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <thread>

#include "rules/base/text.h"

namespace fafnir::system {
namespace {

namespace fs = std::filesystem;

int cores_by_affinity() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

/// Version 2 of the control groups has one file, and writes "max" for no quota. Version 1 has
/// two, and writes -1.
std::optional<int> quota_of(const fs::path& group) {
  double quota = 0;
  double period = 0;
  std::ifstream(group / "cpu.max") >> quota >> period;
  std::ifstream(group / "cpu.cfs_quota_us") >> quota;
  std::ifstream(group / "cpu.cfs_period_us") >> period;
  if (quota <= 0 || period <= 0) return std::nullopt;
  return static_cast<int>(std::ceil(quota / period));
}

}  // namespace

std::optional<int> core_quota(const fs::path& root) {
  std::optional<int> least;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string id, controllers, name; std::getline(groups, id, ':') &&
                                          std::getline(groups, controllers, ':') &&
                                          std::getline(groups, name);) {
    if (!controllers.empty() && std::ranges::count(split(controllers, ","), "cpu") == 0) continue;
    // A group is bound by the quotas of those above it too.
    fs::path group = root / "sys/fs/cgroup" / controllers;
    for (const fs::path& step : fs::path(name)) {
      group /= step.relative_path();
      if (const auto quota = quota_of(group)) least = std::min(*quota, least.value_or(*quota));
    }
  }
  return least;
}

std::string processor_name() {
#ifdef __x86_64__
  constexpr unsigned first_leaf_of_name = 0x80000002;
  std::array<unsigned, 13> words{};
  for (unsigned i = 0; i < 12; i += 4) {
    __get_cpuid(first_leaf_of_name + i / 4, &words[i], &words[i + 1], &words[i + 2], &words[i + 3]);
  }
  return std::string(trimmed(reinterpret_cast<const char*>(words.data())));
#elif defined(__APPLE__)
  std::array<char, 128> name{};
  std::size_t size = name.size() - 1;
  sysctlbyname("machdep.cpu.brand_string", name.data(), &size, nullptr, 0);
  return name.data();
#elif defined(__aarch64__)
  return "Arm64";
#else
  return "an unknown processor";
#endif
}

int core_count() {
  const int cores = cores_by_affinity();
  return std::min(cores, core_quota("/").value_or(cores));
}

}  // namespace fafnir::system
