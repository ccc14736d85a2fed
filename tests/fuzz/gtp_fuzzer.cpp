// Feeds bytes to a whole server. Besides crashes, it catches a reply that would freeze a client
// and a refused command that changed the game.

#include <spdlog/spdlog.h>

#include <algorithm>
#include <cstdlib>

#include "gtp/server.h"
#include "rules/base/text.h"
#include "rules/sgf/sgf.h"

namespace {

using namespace fafnir;

/// These touch files, or rightly run for as long as they are told to.
bool is_off_limits(std::string_view line) {
  const auto command = gtp::parse_command(line);
  return command && (command->name == "loadsgf" || command->name == "printsgf" ||
                     command->name == "fafnir-perft");
}

/// These run playouts, which under the sanitizers take a thousand times as long as the parser.
bool is_slow(std::string_view line) {
  constexpr std::array parts{"genmove",       "analyze", "final",     "fafnir-show",
                             "fafnir-assess", "pass",    "place_free"};
  return std::any_of(parts.begin(), parts.end(),
                     [&](const char* part) { return line.find(part) != std::string_view::npos; });
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  spdlog::set_level(spdlog::level::off);
  Options options;
  options.game.size = {9, 9};
  options.playouts = 16;
  options.search.tree_bytes = 1 << 16;
  options.sabaki = size % 2 == 0;
  const bool is_patient = std::hash<std::string_view>()({data, size}) % 64 == 0;
  std::string reply;
  gtp::Server server(options, {[](std::string& /*buffer*/, bool /*wait*/) { return false; },
                               [&](std::string_view text) { return !(reply += text).empty(); },
                               [](std::string_view /*text*/) {}});
  for (const std::string_view line : split({data, size}, "\n")) {
    if (is_off_limits(line) || (is_slow(line) && !is_patient)) continue;
    const std::string before = sgf::write(server.game());
    reply.clear();
    server.answer(line);
    if (!reply.empty() && reply.find("\n\n") != reply.size() - 2) std::abort();
    if (reply.starts_with('?') && sgf::write(server.game()) != before) std::abort();
  }
  return 0;
}
