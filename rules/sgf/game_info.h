#pragma once

#include <span>

#include "rules/base/refusal.h"
#include "rules/game_spec.h"
#include "rules/sgf/tree.h"

namespace fafnir::sgf {

/// What a file says of the game as a whole.
struct GameInfo {
  GameSpec spec;
  int handicap = 0;
  /// Fafnir's own files mean exactly what they say; others get the benefit of the doubt.
  bool is_ours = false;
  /// Whether it has our private properties, which another program's file gains when it is opened
  /// as a variant.
  bool has_variant = false;
};

/// Some programs put these properties in a later node than the root, so it takes a whole line.
GameInfo read_game_info(const Tree& tree, std::span<const NodeId> line, const GameSpec& in_force);

/// Runs `action`, and adds the property's place to any refusal from it.
template <class Action>
void at_property(const Property& property, Action action) {
  try {
    action();
  } catch (const Refusal& refusal) {
    throw Refusal("line " + std::to_string(property.line) + ", property " +
                  property.name.substr(0, 32) + ": " + refusal.what());
  }
}

/// Whether a game's root says which variant it is, in our own properties.
inline bool names_variant(const Node& root) {
  return root.find("XF") != nullptr && root.find("XV") != nullptr;
}

}  // namespace fafnir::sgf
