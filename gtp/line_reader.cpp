#include "gtp/line_reader.h"

#include <algorithm>
#include <utility>

#include "rules/base/text.h"

namespace fafnir::gtp {
namespace {

/// Beyond this, input waits in the pipe.
constexpr std::size_t most_bytes_ahead = 1 << 16;

}  // namespace

void LineReader::receive(bool wait) {
  if (ended_) return;
  std::string arrived;
  ended_ = !source_(arrived, wait);
  if (ended_ && !(arrived.empty() && partial_.empty())) arrived += '\n';
  for (std::string_view rest = arrived; !rest.empty();) {
    const std::size_t end = std::min(rest.find('\n'), rest.size());
    partial_ += rest.substr(0, std::min(end, longest_line + 1 - partial_.size()));
    if (end == rest.size()) return;
    queued_bytes_ += partial_.size() + 1;
    lines_.push_back(std::exchange(partial_, {}));
    rest.remove_prefix(end + 1);
  }
}

std::optional<std::string> LineReader::next() {
  while (lines_.empty() && !ended_) receive(true);
  if (lines_.empty()) return std::nullopt;
  std::string line = std::move(lines_.front());
  lines_.pop_front();
  queued_bytes_ -= line.size() + 1;
  return line;
}

bool LineReader::is_ready() {
  if (lines_.empty()) receive(false);
  return !lines_.empty() || ended_;
}

bool LineReader::take_interrupt() {
  if (queued_bytes_ < most_bytes_ahead) receive(false);
  const auto found = std::find_if(lines_.begin(), lines_.end(), [](const std::string& line) {
    return line.starts_with('#') && trimmed(line) == "# interrupt";
  });
  if (found == lines_.end()) return false;
  queued_bytes_ -= found->size() + 1;
  lines_.erase(found);
  return true;
}

}  // namespace fafnir::gtp
