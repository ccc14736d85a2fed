#include "engine/game_session.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/endgame/result.h"
#include "engine/story/story.h"
#include "engine/system/files.h"
#include "rules/base/encoding.h"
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
      dragon_history_(game_),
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

void GameSession::replace_game(Game game, GameRecord record) {
  dragon_history_ = DragonHistory(game, record.notes().dragon_names);
  record_ = std::move(record);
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
  follow_game();
  announce_move();
}

void GameSession::follow_game() {
  dragon_history_.follow(game_);
  record_.follow(game_);
  ++revision_;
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
  follow_game();
}

void GameSession::take_back(int moves) {
  const sgf::NodeId from = record_.node_of(game_);
  undo(moves);
  record_.erase_taken_back(from);
}

void GameSession::set_up(const SetUp& change) {
  const bool adds_stones = change.added[black].any() || change.added[white].any();
  const bool keeps_handicap = has_standing_handicap_ && !adds_stones;
  Game game = adds_stones ? game_without_standing_handicap() : game_;
  game.set_up(change);
  record_.follow(game);
  replace_game(std::move(game), std::move(record_));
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
  DragonHistory renamed = dragon_history_.with_name(game_, stone, name);
  record_.rename_dragons(dragon_history_, renamed);
  dragon_history_ = std::move(renamed);
}

void GameSession::name_player(Color color, const std::string& name) {
  if (name.empty() || !is_utf8(name) || std::ranges::any_of(name, is_control)) {
    throw Refusal("a player's name is one line of UTF-8");
  }
  record_.name_player(color, name);
}

void GameSession::concede(Color loser, char how) {
  if (game_.is_over()) throw Refusal("the game is already over");
  record_.declare_result({loser == black ? 'W' : 'B', '+', how});
}

void GameSession::agree_on_dead(const Bitboard& stones) {
  const Position& position = game_.position();
  if (position.winner() || !game_.is_over())
    throw Refusal("stones are marked only after two passes");
  if (!game_.rules().removes_dead_stones)
    throw Refusal("these rules count the stones as they stand");
  if (!position.occupied().contains(stones))
    throw Refusal("there is no stone on " + to_string((stones - position.occupied()).first()));
  record_.agree_on_dead(flood(stones, position.stones(black)) |
                        flood(stones, position.stones(white)));
}

FinalScore GameSession::agreed_score() {
  StoneStatus status = scorer_.life_status(game_).status;
  if (const auto dead = record_.agreed_dead(game_)) {
    // A seki in which one side is called dead is none.
    for (const Bitboard& seki : components(status.seki)) {
      if (seki.meets(*dead)) status.seki -= seki;
    }
    status.dead = *dead;
  }
  return FinalScore::of(game_, status);
}

void GameSession::open(sgf::Tree tree, sgf::NodeId node, int stop_before,
                       std::vector<std::string> warnings) {
  sgf::Replayed replayed =
      sgf::replay(tree, node, agreement_, std::min(stop_before, memory_.most_turns() + 2));
  require_room_for(replayed.game.turns().size());
  GameRecord record(std::move(tree), replayed);
  replace_game(std::move(replayed.game), std::move(record));
  has_standing_handicap_ = false;
  warnings.insert(warnings.end(), replayed.warnings.begin(), replayed.warnings.end());
  begin(std::move(warnings));
}

void GameSession::read_sgf(std::string_view file, int stop_before) {
  refusing_as(Refusal::Kind::cannot_load, [&] { open(sgf::parse(file), stop_before); });
}

void GameSession::open(sgf::ParsedFile file, int stop_before) {
  const sgf::NodeId end = file.tree.end_of_line(file.tree.games().front());
  open(std::move(file.tree), end, stop_before, std::move(file.warnings));
}

void GameSession::load_sgf(const std::string& path, int stop_before) {
  const std::string file = refusing_as(
      Refusal::Kind::cannot_load, [&] { return system::read_file(path, memory_.largest_sgf()); });
  try {
    read_sgf(file, stop_before);
  } catch (const Refusal& refusal) {
    throw Refusal(Refusal::Kind::cannot_load, fmt::format("{}: {}", quote(path), refusal.what()));
  }
}

void GameSession::go_to(int node) {
  sgf::Tree tree = saved().tree;
  const std::vector<sgf::NodeId> order = tree.in_order();
  if (node >= std::ssize(order))
    throw Refusal(fmt::format("the record has only {} nodes", order.size()));
  open(std::move(tree), order[node], sgf::all_moves, {});
}

GameRecord::Saved GameSession::saved() {
  std::string result = record_.declared_result(game_);
  std::optional<FinalScore> score;
  if (game_.position().winner()) {
    result = result_of(game_, scorer_);
  } else if (game_.is_over() && record_.has_news(game_)) {
    result = margin_to_string(score.emplace(agreed_score()).margin);
  }
  return record_.save(game_, dragon_history_, result, score);
}

}  // namespace fafnir
