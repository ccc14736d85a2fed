#pragma once

#include <filesystem>
#include <optional>

namespace fafnir::system {

/// The cores that this process may use, by its affinity and by its container's quota.
int core_count();

/// The quota alone, rounded up. `root` is where /proc and /sys are.
std::optional<int> core_quota(const std::filesystem::path& root);

}  // namespace fafnir::system
