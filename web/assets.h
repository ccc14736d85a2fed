#pragma once

#include <span>
#include <string_view>

namespace fafnir::web {

struct Asset {
  std::string_view name;
  std::string_view text;
};

/// The files of the page folder, which the build puts into the program.
std::span<const Asset> assets();

}  // namespace fafnir::web
