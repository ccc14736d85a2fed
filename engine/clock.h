#pragma once

#include <optional>

namespace fafnir {

/// Times are in seconds.
struct TimeControl {
  enum class Kind { unlimited, absolute, canadian, byo_yomi, fischer };

  Kind kind = Kind::unlimited;
  double main_time = 0;
  /// The length of an overtime period, or Fischer's increment.
  double period = 0;
  /// Canadian stones in a period, or byo-yomi periods.
  int count = 0;
  /// Fischer only: increments do not take the clock above this, and no move may take longer than
  /// the other.
  std::optional<double> bank_limit = std::nullopt;
  std::optional<double> move_limit = std::nullopt;
};

/// How long to think.
struct Allowance {
  double normal;
  /// For a move that is still unclear when the normal time is up.
  double most;
};

/// One player's clock, as the engine believes it to stand.
class Clock {
 public:
  /// What a move may cost between the engine's reply and the referee's stopwatch.
  static constexpr double lag = 0.1;

  Clock() : Clock(TimeControl{}) {}
  explicit Clock(const TimeControl& control);

  /// GTP's `time_left`: `count` is zero in main time, and in overtime the stones or periods left.
  void correct(double seconds, int count);
  /// After a move that took so long to find.
  void charge(double seconds);
  /// Nothing if there is no limit.
  std::optional<Allowance> allowance(int moves_to_go) const;

 private:
  bool has_overtime() const;
  double main_time_lag() const;
  double overtime_share() const;
  void charge_overtime(double seconds);

  TimeControl control_;
  double main_left_;
  double period_left_;
  int count_left_;
  /// Made up from a `time_left` in a game with no time limit. It holds for one move.
  bool is_guessed_ = false;
};

}  // namespace fafnir
