#pragma once

#include "engine/story/dragon_history.h"
#include "rules/sgf/sgf.h"

namespace fafnir {

/// What is written about the game in hand: the history of its dragons, and what people have added
/// to it.
class Annotations {
 public:
  /// The story in the notes' comments is dropped, as it is told afresh.
  explicit Annotations(const Game& game, sgf::Notes notes = {});

  /// After moves were played, or else taken back. Either withdraws a declared result.
  void follow(const Game& game);
  /// For the whole of that dragon's life.
  void rename_dragon(const Game& game, Point stone, std::string_view name);
  void declare_result(std::string result) { notes_.result = std::move(result); }

  const DragonHistory& dragon_history() const { return dragon_history_; }
  /// People's words alone.
  const sgf::Notes& notes() const { return notes_; }
  sgf::Notes notes_with_story() const;

 private:
  void drop_story_from_comments();

  sgf::Notes notes_;
  DragonHistory dragon_history_;
};

}  // namespace fafnir
