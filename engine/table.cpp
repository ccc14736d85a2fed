#include "engine/table.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/result.h"
#include "engine/story.h"
#include "engine/system/files.h"
#include "rules/handicap.h"
#include "rules/notation.h"
#include "rules/refusal.h"
#include "rules/sgf/syntax.h"
#include "rules/text.h"

namespace fafnir {

Table::Table(const Options& options, Announcer announce)
    : standing_handicap_(options.handicap),
      for_sabaki_(options.sabaki),
      announce_(std::move(announce)),
      judge_(*options.search.kernels),
      game_(fresh_game(options.game)),
      scorebook_(game_),
      has_standing_handicap_(standing_handicap_ > 0) {}

Game Table::fresh_game(const GameSpec& spec) const {
  Game game(spec);
  if (standing_handicap_ > 0) {
    game.place_handicap(refusing_as(
        Refusal::Kind::other, [&] { return fixed_handicap(game.layout(), standing_handicap_); }));
  }
  return game;
}

Game Table::game_without_standing_handicap() const {
  return has_standing_handicap_ && game_.move_count() == 0 ? Game(game_.spec()) : game_;
}

void Table::replace_game(Game game, sgf::Notes notes) {
  scorebook_ = Scorebook(game, std::move(notes));
  game_ = std::move(game);
  has_standing_handicap_ = has_standing_handicap_ && game_.move_count() > 0;
  undo_marks_.clear();
  ++revision_;
}

void Table::start(const GameSpec& spec) {
  replace_game(fresh_game(spec));
  has_standing_handicap_ = standing_handicap_ > 0;
  ++game_number_;
}

void Table::restore_unseen_move(Color color, Move move) {
  const std::optional<Point> unseen = unseen_moves_.left_out(game_, color);
  if (!unseen) return;
  Game restored = game_;
  restored.play(opponent(color), *unseen);
  if (restored.objection(color, move)) return;
  game_ = std::move(restored);
}

void Table::play(Color color, Move move) {
  const int moves_before = game_.move_count();
  if (for_sabaki_ && is_sabakis_echo(game_, color, move))
    return undo_marks_.push_back(moves_before);
  if (for_sabaki_) {
    restore_unseen_move(color, move);
    unseen_moves_.notice(game_, color, move);
  }
  game_.play(color, move);
  undo_marks_.push_back(moves_before);
  scorebook_.follow(game_);
  ++revision_;
  announce_move();
}

void Table::play_all(const std::vector<std::pair<Color, Move>>& moves) {
  Game trial = game_;
  for (const auto& [color, move] : moves) trial.play(color, move);
  for (const auto& [color, move] : moves) play(color, move);
}

void Table::announce_move() {
  for (const std::string& line : narrate(chronicle().chapters().back())) announce_(line);
  if (for_sabaki_) {
    for (const std::string& line : warnings_of_ghosts(game_)) announce_(line);
  }
  const Position& before = game_.turns().rbegin()[1].position;
  const bool was_over = before.winner() || (before.passes() >= 2 && game_.position().passes() >= 2);
  if (game_.is_over() && !was_over) announce_(explain_result(game_, judge_));
}

void Table::undo(int moves) {
  const int marked = std::min(moves, static_cast<int>(undo_marks_.size()));
  const int back_to = marked == 0 ? game_.move_count() : undo_marks_.end()[-marked];
  game_.undo(game_.move_count() - back_to + (moves - marked));
  undo_marks_.resize(undo_marks_.size() - marked);
  scorebook_.follow(game_);
  ++revision_;
}

void Table::set_up(const SetUp& change) {
  const bool adds_stones = change.added[black].any() || change.added[white].any();
  const bool keeps_handicap = has_standing_handicap_ && !adds_stones;
  Game game = adds_stones ? game_without_standing_handicap() : game_;
  game.set_up(change);
  sgf::Notes kept = notes();
  kept.result.clear();
  replace_game(std::move(game), std::move(kept));
  has_standing_handicap_ = has_standing_handicap_ || keeps_handicap;
}

void Table::place_handicap(const Bitboard& stones) {
  Game game = game_without_standing_handicap();
  game.place_handicap(stones);
  replace_game(std::move(game));
}

void Table::set_rules(const RuleSet& rules) {
  game_.set_rules(rules);
  ++revision_;
}

void Table::set_komi(std::string_view number) {
  game_.set_komi(number);
  ++revision_;
}

void Table::rename_dragon(Point stone, std::string_view name) {
  scorebook_.rename_dragon(game_, stone, name);
}

void Table::resign(Color loser) {
  if (game_.is_over()) throw Refusal("the game is already over");
  scorebook_.declare_result(loser == black ? "W+R" : "B+R");
}

void Table::adopt(sgf::Record record) {
  replace_game(std::move(record.game), std::move(record.notes));
  has_standing_handicap_ = false;
  ++game_number_;
}

void Table::load_sgf(const std::string& path, int stop_before) {
  const std::string file = refusing_as(Refusal::Kind::cannot_load,
                                       [&] { return system::read_file(path, sgf::largest_file); });
  try {
    sgf::Record record = sgf::read(file, game_.spec(), stop_before);
    adopt({std::move(record.game), {{}, {}, {}, std::move(record.notes.dragon_names)}});
  } catch (const Refusal& refusal) {
    throw Refusal(Refusal::Kind::cannot_load, fmt::format("{}: {}", quote(path), refusal.what()));
  }
}

void Table::read_sgf(std::string_view text) {
  adopt(refusing_as(Refusal::Kind::cannot_load, [&] { return sgf::read(text, game_.spec()); }));
}

std::string Table::sgf() {
  sgf::Notes all = scorebook_.notes_with_story();
  if (game_.is_over() && all.result.empty()) all.result = result_of(game_, judge_);
  return sgf::write(game_, all);
}

}  // namespace fafnir
