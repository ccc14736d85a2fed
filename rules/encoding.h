#pragma once

#include <string>
#include <string_view>

namespace fafnir {

bool is_utf8(std::string_view text);

/// Drops a byte-order mark, and turns UTF-16 and UTF-32 into UTF-8. Other bytes stay as they are.
std::string without_wide_encoding(std::string_view file);

}  // namespace fafnir
