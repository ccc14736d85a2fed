#include "engine/selfplay/numbered_list.h"

#include "rules/base/refusal.h"
#include "rules/base/text.h"

namespace fafnir::selfplay {

std::vector<NumberedItem> split_numbered_list(std::string_view text) {
  std::vector<NumberedItem> items;
  for (const std::string_view item : split(text, ", ")) {
    const std::size_t colon = item.find(':');
    items.push_back({item.substr(0, colon), std::nullopt});
    if (colon != std::string_view::npos) items.back().number = item.substr(colon + 1);
  }
  if (items.empty()) throw Refusal("the list is empty");
  return items;
}

}  // namespace fafnir::selfplay
