#pragma once

#include "engine/chronicle.h"
#include "rules/sgf/sgf.h"

namespace fafnir {

/// What is written about the game in hand: its chronicle, and what people have added to it.
class Scorebook {
 public:
  /// The story in the notes' comments is dropped, as the chronicle tells it afresh.
  explicit Scorebook(const Game& game, sgf::Notes notes = {});

  /// After moves were played, or else taken back. Either withdraws a declared result.
  void follow(const Game& game);
  /// For the whole of that dragon's life.
  void rename_dragon(const Game& game, Point stone, std::string_view name);
  void declare_result(std::string result) { notes_.result = std::move(result); }

  const Chronicle& chronicle() const { return chronicle_; }
  /// People's words alone.
  const sgf::Notes& notes() const { return notes_; }
  sgf::Notes notes_with_story() const;

 private:
  void drop_story_from_comments();

  sgf::Notes notes_;
  Chronicle chronicle_;
};

}  // namespace fafnir
