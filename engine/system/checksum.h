#pragma once

#include <optional>
#include <string>
#include <string_view>

// In hexadecimal digits. It notices a change, and is no guard against a forger.

#include "engine/system/path.h"

namespace fafnir::system {

std::string checksum(std::string_view bytes);
/// Nothing unless it is a regular file that can be read.
std::optional<std::string> checksum_of_file(const Path& path);

}  // namespace fafnir::system
