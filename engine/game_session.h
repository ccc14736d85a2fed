#pragma once

#include <functional>
#include <string_view>

#include "engine/endgame/scorer.h"
#include "engine/game_record.h"
#include "engine/options.h"
#include "rules/sgf/syntax.h"

namespace fafnir {

/// Receives lines that are meant for the player's eyes.
using Announcer = std::function<void(std::string_view line)>;

/// The game in hand, with its dragons, its count and the commentary on it. Whatever is refused
/// throws a Refusal and changes nothing.
class GameSession {
 public:
  GameSession(const Options& options, Announcer announce);

  const Game& game() const { return game_; }
  const DragonHistory& dragon_history() const { return dragon_history_; }
  const GameRecord& record() const { return record_; }
  Scorer& scorer() { return scorer_; }
  /// Counts the changes to the game.
  std::uint64_t revision() const { return revision_; }
  /// Counts the changes other than moves and undos: a new game, a handicap or a set-up.
  std::uint64_t history_number() const { return history_number_; }
  /// Counts the games that were started or loaded.
  std::uint64_t game_number() const { return game_number_; }

  /// What the options and commands have chosen. A record's variant, komi and rules hold for its
  /// own game alone, and leave this as it is.
  const GameSpec& agreement() const { return agreement_; }
  /// What is wrong with the record or the layout of the game in hand.
  const std::vector<std::string>& warnings() const { return warnings_; }

  /// Makes `spec` the agreement.
  void start(const GameSpec& spec);
  /// What has been agreed, on the board in use.
  GameSpec next_game() const;
  void play(Color color, Move move, Tolerance tolerance = Tolerance::none);
  /// All of the moves, or none.
  void play_all(const std::vector<std::pair<Color, Move>>& moves);
  /// It leaves an opened record as it is.
  void undo(int moves);
  /// An undo that also takes the moves, and the result, out of the record.
  void take_back(int moves);
  void set_up(const SetUp& change);
  void place_handicap(const Bitboard& stones, bool may_be_set_up = false);
  void set_rules(const RuleSet& rules);
  void set_komi(std::string_view number);

  void rename_dragon(Point stone, std::string_view name);
  void name_player(Color color, const std::string& name);
  /// These two stand until the next move or `undo`. `how` is SGF's letter: R, or T for time.
  void concede(Color loser, char how);
  void agree_on_dead(const Bitboard& stones);
  /// With the dead stones that the players have agreed on, or else the scorer's.
  FinalScore agreed_score();

  /// Opens a file at the end of its first game, or before a move, and keeps all of it.
  void load_sgf(const std::string& path, int stop_before);
  void read_sgf(std::string_view file, int stop_before = sgf::all_moves);
  void open(sgf::ParsedFile file, int stop_before = sgf::all_moves);
  /// Goes to a node of the record as it would be saved, by its place in that file.
  void go_to(int node);
  GameRecord::Saved saved();
  std::string sgf() { return sgf::to_text(saved().tree); }

 private:
  Game fresh_game(const GameSpec& spec) const;
  Game game_without_standing_handicap() const;
  void replace_game(Game game, GameRecord record = {});
  void open(sgf::Tree tree, sgf::NodeId node, int stop_before, std::vector<std::string> warnings);
  void follow_game();
  void begin(std::vector<std::string> warnings = {});
  void require_room_for(std::size_t turns) const;
  void announce_move();

  int standing_handicap_;
  Announcer announce_;
  MemoryPlan memory_;
  Scorer scorer_;
  GameSpec agreement_;
  Game game_;
  DragonHistory dragon_history_;
  GameRecord record_;
  /// Whether the starting stones are those of the option, which a client's own replace.
  bool has_standing_handicap_;
  std::vector<std::string> warnings_;
  /// The layout whose race the player has been told of.
  std::optional<Layout> announced_layout_;
  std::uint64_t revision_ = 0;
  std::uint64_t game_number_ = 0;
  std::uint64_t history_number_ = 0;
};

}  // namespace fafnir
