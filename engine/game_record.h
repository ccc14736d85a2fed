#pragma once

#include "engine/endgame/scorer.h"
#include "engine/story/dragon_history.h"
#include "rules/sgf/sgf.h"

namespace fafnir {

/// The file that the game in hand was opened from, if any, and where in it that game stands. What
/// the file held is kept: moves that leave its lines are saved as a variation.
class GameRecord {
 public:
  /// A tree, and the node of the game in hand.
  struct Saved {
    sgf::Tree tree;
    sgf::NodeId node;
  };

  GameRecord() = default;
  GameRecord(sgf::Tree tree, const sgf::Replayed& replayed);

  /// The file's node for the game as it stands, unless it has left the file's lines.
  sgf::NodeId node_of(const Game& game) const;
  const sgf::Notes& notes() const { return notes_; }
  /// That of a resignation here, or the file's at the end of its main line; else empty.
  std::string declared_result(const Game& game) const;
  /// Whether anything was played, declared or agreed that the file does not hold.
  bool has_news(const Game& game) const;
  /// The dead stones that the players have agreed on for the game as it stands.
  std::optional<Bitboard> agreed_dead(const Game& game) const;
  /// The file's, on the last move and on any set-up since, without the story.
  std::string comment(const Game& game, const DragonHistory& history) const;

  /// After moves were played or taken back, or a set-up. Each withdraws what was declared or
  /// agreed.
  void follow(const Game& game);
  /// After moves were taken back for good: they leave the file too if nothing else hangs on them,
  /// and so does the result. `id` is the node at which the game stood.
  void erase_taken_back(sgf::NodeId id);
  void declare_result(std::string result) { declared_ = std::move(result); }
  void agree_on_dead(const Bitboard& dead) { agreed_dead_ = dead; }
  void name_player(Color color, const std::string& name);
  /// Both histories are of the game in hand, before and after a dragon was renamed.
  void rename_dragons(const DragonHistory& before, const DragonHistory& after);

  /// With the story on the new moves. A game that has ended has a `result`, and one that was
  /// counted a `score`.
  Saved save(const Game& game, const DragonHistory& history, const std::string& result,
             const std::optional<FinalScore>& score) const;

 private:
  bool is_at_anchor(const Game& game) const;
  bool ends_main_line(sgf::NodeId node) const;
  sgf::NodeId root() const { return tree_.path_to(anchor_).front(); }
  void describe_changes(sgf::Tree& tree, const Game& game) const;
  sgf::NodeId graft_point(sgf::Tree& tree, const Game& game) const;

  sgf::Tree tree_;
  /// The last node that the game in hand shares with the file, and the game's state there.
  sgf::NodeId anchor_ = sgf::no_node;
  std::size_t anchor_turns_ = 1;
  int anchor_moves_ = 0;
  std::optional<Position> anchor_position_;
  sgf::Notes notes_;
  /// The notes that were set here, and not read.
  sgf::Notes new_notes_;
  std::string declared_;
  std::optional<Bitboard> agreed_dead_;
};

}  // namespace fafnir
