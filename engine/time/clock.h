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

  bool has_overtime() const { return kind == Kind::canadian || kind == Kind::byo_yomi; }
  double increment() const { return kind == Kind::fischer ? period : 0; }
  /// What overtime allows for an average move.
  double overtime_pace() const { return kind == Kind::canadian ? period / count : period; }
};

/// One player's clock, for a referee and for the engine's idea of it alike.
class Clock {
 public:
  Clock() = default;
  explicit Clock(const TimeControl& control);

  const TimeControl& control() const { return control_; }
  double main_left() const { return main_left_; }
  double period_left() const { return period_left_; }
  /// Of Canadian stones in this period, or of byo-yomi periods.
  int count_left() const { return count_left_; }
  bool in_overtime() const { return control_.has_overtime() && main_left_ <= 0; }
  /// The longest that the next move may take without losing the game or a byo-yomi period.
  double limit() const;

  /// After a move that took so long. False if the time has run out.
  bool charge(double seconds);
  /// As in GTP's `time_left`: `count` is zero in main time. Clients round down, so no main time
  /// left means that overtime is about to begin.
  void set(double seconds, int count);

 private:
  bool charge_overtime(double seconds);

  TimeControl control_;
  double main_left_ = 0;
  double period_left_ = 0;
  int count_left_ = 0;
};

}  // namespace fafnir
