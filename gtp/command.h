#pragma once

#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/bitboard.h"
#include "rules/color.h"

namespace fafnir::gtp {

inline constexpr int any_int = std::numeric_limits<int>::max();

/// A command's arguments, taken from left to right. One that is missing or malformed throws a
/// Refusal.
class Arguments {
 public:
  Arguments() = default;
  explicit Arguments(std::vector<std::string> words) : words_(std::move(words)) {}

  bool empty() const { return next_ == words_.size(); }
  std::size_t size() const { return words_.size() - next_; }
  /// Empty if there is none.
  std::string_view peek() const { return empty() ? std::string_view() : words_[next_]; }

  std::string word(std::string_view name);
  /// All that are left, with spaces between.
  std::string rest();
  /// As `rest`, with each %XX turned into its byte. GTP itself cannot carry # or a line end.
  std::string decoded_rest();
  Color color();
  Move move();
  int integer(std::string_view name, int least, int most);
  double number(std::string_view name, double least, double most);

 private:
  std::vector<std::string> words_;
  std::size_t next_ = 0;
};

struct Command {
  /// Digits, or empty.
  std::string id;
  std::string name;
  Arguments arguments;
};

/// Nothing for a blank line or a comment, which get no reply.
std::optional<Command> parse_command(std::string_view line);

/// A vertex or "pass", or with no move "resign".
std::string choice_to_string(std::optional<Move> move);

}  // namespace fafnir::gtp
