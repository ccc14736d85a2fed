#pragma once

#include <string>
#include <string_view>

namespace fafnir {

bool is_utf8(std::string_view text);

/// Reads text as `charset`. If that is unknown or UTF, as UTF-8, or else as Windows' Latin-1.
std::string as_utf8(std::string_view text, std::string_view charset);

/// Drops a byte-order mark, and turns UTF-16 and UTF-32 into UTF-8. Other bytes stay as they are.
std::string without_wide_encoding(std::string_view file);

}  // namespace fafnir
