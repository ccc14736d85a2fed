#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>

namespace fafnir::gtp {

inline constexpr std::size_t longest_line = 1 << 20;

/// Cuts input into lines, and looks ahead while a search runs. It needs no thread, because the
/// thread that talks to the client never searches. No line is ever dropped.
class LineReader {
 public:
  /// Appends what has arrived, waiting for something if asked to. False at the end of input.
  using Source = std::function<bool(std::string& buffer, bool wait)>;

  explicit LineReader(Source source) : source_(std::move(source)) {}

  /// Waits for a line; nothing at the end of input. Of a line that is too long, only one byte
  /// more than `longest_line` is kept.
  std::optional<std::string> next();
  /// Whether `next` would return at once.
  bool is_ready();
  /// Removes GoGui's "# interrupt" from the lines that are waiting, if it is there.
  bool take_interrupt();

 private:
  void receive(bool wait);

  Source source_;
  std::deque<std::string> lines_;
  std::size_t queued_bytes_ = 0;
  std::string partial_;
  bool ended_ = false;
};

}  // namespace fafnir::gtp
