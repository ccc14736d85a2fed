#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace fafnir::system {

std::string processor_name();

/// The cores that this process may use, by its affinity and by its container's quota.
int core_count();

/// The quota alone, rounded up. `root` is where Linux has /proc and /sys; without them there is
/// none.
std::optional<int> core_quota(const std::filesystem::path& root);

}  // namespace fafnir::system
