#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace fafnir::selfplay {

struct NumberedItem {
  std::string_view name;
  std::optional<std::string_view> number;
};

/// Such as "9:3,13". An empty list is refused.
std::vector<NumberedItem> split_numbered_list(std::string_view text);

}  // namespace fafnir::selfplay
