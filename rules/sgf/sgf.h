#pragma once

#include <limits>
#include <map>
#include <string>
#include <string_view>

#include "rules/game.h"
#include "rules/sgf/tree.h"

// From a line of a tree to a game, and back. docs/sgf.md describes the private properties and the
// dialects that are understood.

namespace fafnir::sgf {

/// The version of the private properties, kept in XF.
inline constexpr int format_version = 1;
inline constexpr int all_moves = std::numeric_limits<int>::max();

/// What a file says besides the game itself. All text is UTF-8.
struct Notes {
  /// As in "B+3.5"; empty while the game goes on.
  std::string result = {};
  ByColor<std::string> players = {};
  /// The name that a player chose, for each name that a dragon was born with.
  std::map<std::string, std::string> dragon_names = {};
};

struct Replayed {
  Game game;
  Notes notes;
  /// The last node that the game holds.
  NodeId node;
  std::vector<std::string> warnings;
};

/// The game at `node`, or just before move number `stop_before` if that comes first. What the tree
/// does not say is taken from `in_force`. A record is history, so its repetitions and suicides
/// stand as they were played. Throws a Refusal with the place and cause.
Replayed replay(const Tree& tree, NodeId node, const GameSpec& in_force,
                int stop_before = all_moves);
/// The main line of the first game in a file.
Replayed read(std::string_view file, const GameSpec& in_force, int stop_before = all_moves);

/// A root for the game as it starts, with FF[4] and all that Fafnir needs to read it back.
Node root_for(const Game& game);
/// Sets the private properties that say the variant and its layout.
void describe_variant(Node& root, const Game& game);
/// A move or a set-up, after the position `before`. Treasures are marked, for other programs.
std::vector<Property> properties_of(const Position& before, const Turn& turn);
/// Adds a line to the node's comment.
void add_comment(Node& node, std::string_view text);

/// A tree of one line.
Tree tree_for(const Game& game, const Notes& notes = {});
std::string write(const Game& game, const Notes& notes = {});
void set_notes(Node& root, const Notes& notes);

}  // namespace fafnir::sgf
