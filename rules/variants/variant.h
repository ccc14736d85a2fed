#pragma once

#include <array>
#include <string_view>

namespace fafnir {

/// A named choice of the two features that a game may add to Go.
struct Variant {
  std::string_view name;
  std::string_view title;
  bool has_treasures;
  bool has_dragons;
  std::string_view default_rules;

  bool is_plain_go() const { return !has_treasures && !has_dragons; }
  bool operator==(const Variant&) const = default;
};

inline constexpr std::array<Variant, 4> variants{{
    {"go", "Go", false, false, "chinese"},
    {"treasure", "Treasure Go", true, false, "japanese"},
    {"balaur", "Balaur Go", false, true, "japanese"},
    {"hoard", "Hoard Go", true, true, "japanese"},
}};

Variant parse_variant(std::string_view name);

}  // namespace fafnir
