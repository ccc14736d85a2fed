#include "bench/match/remote_engine.h"

#include <fmt/format.h>

#include "engine/system/system.h"
#include "gtp/line_reader.h"
#include "rules/base/text.h"

namespace fafnir::gtp {
namespace {

using FaultKind = RemoteFault::Kind;

/// Takes a whole reply off the front of `text`, with any chatter that came before it.
std::optional<std::string> take_reply(std::string& text) {
  std::size_t start = 0;
  while (start < text.size() && text[start] != '=' && text[start] != '?') {
    start = std::min(text.find('\n', start), text.size()) + 1;
  }
  const std::size_t end = text.find("\n\n", start);
  if (end == std::string::npos) return std::nullopt;
  std::string reply = text.substr(start, end - start);
  text.erase(0, end + 2);
  return reply;
}

}  // namespace

RemoteEngine::RemoteEngine(const std::string& shell_command, double timeout)
    : child_(shell_command), timeout_(timeout) {
  const std::string list = ask("list_commands");
  for (const std::string_view command : split(list)) commands_.emplace(command);
}

std::string RemoteEngine::ask(const std::string& line, double seconds) {
  if (!child_.write(line + '\n'))
    throw RemoteFault(FaultKind::crash, "it ended before " + quote(line));
  const std::string reply = receive(line, seconds);
  std::string text(trimmed(std::string_view(reply).substr(1)));
  if (reply.front() == '=') return text;
  throw RemoteFault(FaultKind::error, fmt::format("it refused {}: {}", quote(line), quote(text)));
}

std::string RemoteEngine::receive(const std::string& line, double seconds) {
  const double deadline = system::steady_seconds() + seconds;
  for (;;) {
    if (auto reply = take_reply(unread_)) return *reply;
    if (unread_.size() > longest_line) {
      throw RemoteFault(FaultKind::error, "its reply to " + quote(line) + " is over 1 MB");
    }
    const double left = deadline - system::steady_seconds();
    if (left <= 0) {
      throw RemoteFault(FaultKind::hang,
                        fmt::format("no reply to {} in {:.3g} s", quote(line), seconds));
    }
    if (child_.read(unread_, left) == system::Subprocess::Heard::end) {
      throw RemoteFault(FaultKind::crash, "it ended without a reply to " + quote(line));
    }
    std::erase(unread_, '\r');
  }
}

}  // namespace fafnir::gtp
