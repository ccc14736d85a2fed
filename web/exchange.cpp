#include "web/exchange.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "gtp/format/json_text.h"
#include "gtp/server.h"
#include "rules/base/text.h"

namespace fafnir::web {
namespace {

constexpr double seconds_between_heartbeats = 0.03;

/// None of them touches a file or ignores an interrupt. A new command stays out until it is named.
constexpr std::string_view offered =
    "boardsize komi fixed_handicap play genmove gg-undo showboard kata-time_settings time_left "
    "fafnir-assess fafnir-dead fafnir-eggs fafnir-goto fafnir-inspect fafnir-level fafnir-nests "
    "fafnir-player fafnir-readsgf fafnir-rename fafnir-resign fafnir-review fafnir-rules "
    "fafnir-state fafnir-take_back fafnir-treasures fafnir-variant rectangular_boardsize";

class Conversation {
 public:
  Conversation(const Options& options, const Writer& write)
      : write_(write),
        server_(options, {[this](std::string& input, bool /*wait*/) { return listen(input); },
                          [this](std::string_view text) { return !(reply_ += text).empty(); },
                          [this](std::string_view text) { remarks_ += text; }}) {}

  /// False if the conversation is over.
  bool answer(std::string_view line) {
    const auto command = gtp::parse_command(line);
    if (!command) return true;
    if (std::ranges::count(split(offered), command->name) == 0) {
      return send(false, quote(command->name) + " is not offered to the browser");
    }
    reply_.clear();
    remarks_.clear();
    server_.answer(line);
    const std::string_view text = trimmed(std::string_view(reply_).substr(reply_.find(' ')));
    if (reply_.starts_with('=')) return send(true, text);
    return send(false, remarks_.empty() ? text : trimmed(remarks_));
  }

 private:
  bool listen(std::string& input) {
    const double now = system::steady_seconds();
    if (now < next_heartbeat_) return true;
    next_heartbeat_ = now + seconds_between_heartbeats;
    if (!write_("\n")) input += "# interrupt\n";
    return true;
  }

  bool send(bool ok, std::string_view text) const {
    const nlohmann::json reply{{"ok", ok}, {"text", text}};
    return write_(json_text(reply) + '\n') && ok;
  }

  const Writer& write_;
  std::string reply_;
  std::string remarks_;
  double next_heartbeat_ = 0;
  gtp::Server server_;
};

}  // namespace

void exchange(const Options& options, std::string_view commands, const Writer& write) {
  Conversation conversation(options, write);
  for (const std::string_view line : split(commands, "\n")) {
    if (!conversation.answer(line)) return;
  }
}

}  // namespace fafnir::web
