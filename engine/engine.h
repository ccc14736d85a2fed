#pragma once

#include <functional>

#include "engine/endgame/pass_policy.h"
#include "engine/game_session.h"
#include "engine/system/system.h"
#include "engine/time/time_manager.h"

namespace fafnir {

/// What the engine needs of the world outside.
struct Environment {
  Announcer announce = [](std::string_view /*line*/) {};
  std::function<double()> now = system::steady_seconds;
};

/// Someone who follows a search. Both functions are called on the caller's thread.
struct SearchListener {
  /// Asked every few milliseconds.
  std::function<bool()> wants_stop = [] { return false; };
  /// Called every `interval` seconds, and when a move has been chosen.
  std::function<void(const Report&)> on_report = nullptr;
  double interval = 1;
};

/// Limits on the moves that a search may consider.
struct Restriction {
  Ban ban;
  bool bans_pass;
};

struct Request {
  Color mover = black;
  Ending ending = Ending::by_agreement;
  std::vector<Restriction> restrictions = {};
  /// Points that the client could not show a move on. Analysis still looks at them.
  Bitboard unplayable = {};
  SearchListener listener = {};
  /// So many, in place of the options' limits on playouts and time.
  std::optional<std::int64_t> playouts = std::nullopt;
};

/// The facade over rules and search, for any protocol. It is used from one thread. A search
/// works on its own copy of the position, so pondering cannot race with a change to the game.
class Engine {
 public:
  explicit Engine(const Options& options, Environment environment = {});

  GameSession& session() { return session_; }
  const Game& game() const { return session_.game(); }
  const Kernels& kernels() const { return *options_.search.kernels; }

  const Options& options() const { return options_; }
  Level level() const { return options_.level; }
  void set_level(Level level) { options_.level = level; }
  void set_time_control(const TimeControl& control);
  void set_time_left(Color color, double seconds, int count);

  /// The move that the engine would play, or nothing if it would resign.
  std::optional<Move> suggest_move(const Request& request);
  /// Plays that move and charges the clock.
  std::optional<Move> make_move(const Request& request);
  /// The same, for a caller with its own way to play it.
  std::optional<Move> make_move(const Request& request, const std::function<void(Move)>& play);
  /// Call it once the move has been sent, since trimming a large tree takes a while.
  void ponder_if_due();
  /// Searches until the listener wants it to stop.
  void analyze(const Request& request);
  /// A search as long as for a move at the top level with no clock. No treasure may have fallen.
  Report consider(const Request& request) { return consider(game(), request); }
  /// The same for another game than the one in hand.
  Report consider(const Game& game, const Request& request);

  void stop_pondering() { search_.stop(); }
  /// Gives the tree's memory back, and has the next search begin afresh.
  void forget_searches() { search_.forget(); }
  /// Ends pondering if the game has moved on, and makes room for a long one. Call it after
  /// anything that may have changed it.
  void notice_changes();

 private:
  TimeManager& clock(Color color);
  std::optional<TimeBudget> budget(std::optional<TimeBudget> by_clock, const Level& level) const;
  Question question_for(const Game& game, const Request& request);
  Report think(const Game& game, const Request& request, std::optional<TimeBudget> by_clock,
               const Level& level);
  bool is_surely_hopeless(const Request& request, const Candidate& best, bool has_clock);
  void start_search(const Question& question);
  void watch(const SearchListener& listener, const std::function<bool()>& is_done);

  Options options_;
  Environment environment_;
  GameSession session_;
  Search search_;
  Random random_;
  TimeControl time_control_;
  ByColor<TimeManager> clocks_;
  std::uint64_t clocks_game_ = 0;
  std::uint64_t pondered_revision_ = 0;
  bool owes_pondering_ = false;
};

}  // namespace fafnir
