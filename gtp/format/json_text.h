#pragma once

#include <string>

namespace fafnir {

/// On one line unless an indent is given. Users' and engines' text need not be UTF-8, so bytes
/// that are not become the replacement character.
template <class Json>
std::string json_text(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace fafnir
