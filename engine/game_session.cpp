#include "engine/game_session.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/endgame/result.h"
#include "engine/story/story.h"
#include "engine/system/files.h"
#include "rules/base/refusal.h"
#include "rules/base/text.h"
#include "rules/handicap.h"
#include "rules/notation.h"
#include "rules/variants/race.h"

namespace fafnir {
namespace {

/// The variants' own layouts, standard or random, are known to make a game.
std::optional<std::string> race_warning(const Game& game) {
  if (game.spec().is_standard() || game.spec().random_layout) return std::nullopt;
  const std::optional<Race> race = find_race(game.layout());
  if (!race) return std::nullopt;
  const std::string winner = player_name(race->winner);
  return race->is_proven
             ? fmt::format("this layout is a forced win: {} is first in the race to a treasure",
                           winner)
             : fmt::format(
                   "this layout may be a forced win: {} is first in the race to a treasure, "
                   "unless a counter-attack stops it",
                   winner);
}

}  // namespace

GameSession::GameSession(const Options& options, Announcer announce)
    : standing_handicap_(options.handicap),
      announce_(std::move(announce)),
      memory_(options.memory),
      scorer_(*options.search.kernels),
      agreement_(options.game),
      game_(fresh_game(options.game)),
      annotations_(game_),
      has_standing_handicap_(standing_handicap_ > 0) {
  begin();
}

Game GameSession::fresh_game(const GameSpec& spec) const {
  Game game(spec);
  if (standing_handicap_ > 0) {
    game.place_handicap(refusing_as(
        Refusal::Kind::other, [&] { return fixed_handicap(game.layout(), standing_handicap_); }));
  }
  return game;
}

Game GameSession::game_without_standing_handicap() const {
  return has_standing_handicap_ && game_.move_count() == 0 ? Game(game_.spec()) : game_;
}

void GameSession::replace_game(Game game, sgf::Notes notes) {
  annotations_ = Annotations(game, std::move(notes));
  game_ = std::move(game);
  has_standing_handicap_ = has_standing_handicap_ && game_.move_count() > 0;
  ++history_number_;
  ++revision_;
}

void GameSession::start(const GameSpec& spec) {
  replace_game(fresh_game(spec));
  agreement_ = spec;
  has_standing_handicap_ = standing_handicap_ > 0;
  begin();
}

/// After a game was started or loaded. Clients start one again and again, so its race is told once.
void GameSession::begin(std::vector<std::string> warnings) {
  ++game_number_;
  warnings_ = std::move(warnings);
  for (const std::string& warning : warnings_) announce_("Warning: " + warning);
  const std::optional<std::string> race = race_warning(game_);
  if (!race) return;
  warnings_.push_back(*race);
  if (announced_layout_ != game_.layout()) announce_("Warning: " + *race);
  announced_layout_ = game_.layout();
}

void GameSession::require_room_for(std::size_t turns) const {
  if (turns <= std::size_t(memory_.most_turns()) + 1 || turns > Game::most_turns) return;
  throw Refusal(
      fmt::format("a game of more than {} moves needs a larger --memory", memory_.most_turns()));
}

GameSpec GameSession::next_game() const {
  GameSpec spec = agreement_;
  spec.size = game_.layout().size;
  return spec;
}

void GameSession::play(Color color, Move move, Tolerance tolerance) {
  require_room_for(game_.turns().size() + 1);
  if (const auto foul = game_.play(color, move, tolerance)) {
    announce_("Warning: this move stands, but " + *foul);
  }
  annotations_.follow(game_);
  ++revision_;
  announce_move();
}

void GameSession::play_all(const std::vector<std::pair<Color, Move>>& moves) {
  require_room_for(game_.turns().size() + moves.size());
  Game trial = game_;
  for (const auto& [color, move] : moves) trial.play(color, move);
  for (const auto& [color, move] : moves) play(color, move);
}

void GameSession::announce_move() {
  for (const Event& event : dragon_history().events_of_last_turn()) announce_(narrate(event));
  const Position& before = game_.turns().rbegin()[1].position;
  const bool was_over = before.winner() || (before.passes() >= 2 && game_.position().passes() >= 2);
  if (game_.is_over() && !was_over) announce_(explain_result(game_, scorer_));
}

void GameSession::undo(int moves) {
  game_.undo(moves);
  annotations_.follow(game_);
  ++revision_;
}

void GameSession::set_up(const SetUp& change) {
  const bool adds_stones = change.added[black].any() || change.added[white].any();
  const bool keeps_handicap = has_standing_handicap_ && !adds_stones;
  Game game = adds_stones ? game_without_standing_handicap() : game_;
  game.set_up(change);
  sgf::Notes kept = notes();
  kept.result.clear();
  replace_game(std::move(game), std::move(kept));
  has_standing_handicap_ = has_standing_handicap_ || keeps_handicap;
}

void GameSession::place_handicap(const Bitboard& stones, bool may_be_set_up) {
  Game game = game_without_standing_handicap();
  game.place_handicap(stones, may_be_set_up);
  replace_game(std::move(game));
}

void GameSession::set_rules(const RuleSet& rules) {
  game_.set_rules(rules);
  agreement_.rules = rules;
  ++revision_;
}

void GameSession::set_komi(std::string_view number) {
  game_.set_komi(number);
  agreement_.set_komi(number);
  ++revision_;
}

void GameSession::rename_dragon(Point stone, std::string_view name) {
  annotations_.rename_dragon(game_, stone, name);
}

void GameSession::resign(Color loser) {
  if (game_.is_over()) throw Refusal("the game is already over");
  annotations_.declare_result(loser == black ? "W+R" : "B+R");
}

sgf::Record GameSession::read_record(std::string_view file, int stop_before) const {
  sgf::Record record = sgf::read(file, agreement_, std::min(stop_before, memory_.most_turns() + 2));
  require_room_for(record.game.turns().size());
  return record;
}

void GameSession::adopt(sgf::Record record) {
  replace_game(std::move(record.game), std::move(record.notes));
  has_standing_handicap_ = false;
  begin(std::move(record.warnings));
}

void GameSession::load_sgf(const std::string& path, int stop_before) {
  const std::string file = refusing_as(
      Refusal::Kind::cannot_load, [&] { return system::read_file(path, memory_.largest_sgf()); });
  try {
    sgf::Record record = read_record(file, stop_before);
    record.notes = {.dragon_names = std::move(record.notes.dragon_names)};
    adopt(std::move(record));
  } catch (const Refusal& refusal) {
    throw Refusal(Refusal::Kind::cannot_load, fmt::format("{}: {}", quote(path), refusal.what()));
  }
}

void GameSession::read_sgf(std::string_view text) {
  adopt(refusing_as(Refusal::Kind::cannot_load,
                    [&] { return read_record(text, std::numeric_limits<int>::max()); }));
}

std::string GameSession::sgf() {
  sgf::Notes all = annotations_.notes_with_story();
  if (game_.is_over() && all.result.empty()) all.result = result_of(game_, scorer_);
  return sgf::write(game_, all);
}

}  // namespace fafnir
