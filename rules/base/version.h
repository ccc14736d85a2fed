#pragma once

#include <string_view>

namespace fafnir {

inline constexpr std::string_view version = FAFNIR_VERSION;

}  // namespace fafnir
