// Commands about variants. With no further argument, each reports.

#include <fmt/ranges.h>

#include <algorithm>

#include "engine/story/story.h"
#include "gtp/commands/command_groups.h"
#include "rules/notation.h"

namespace fafnir::gtp {
namespace {

/// Starts a new game under the changed agreement.
template <class Change>
std::string agree(Server& server, Change change) {
  GameSpec spec = server.session().next_game();
  // Whoever changes the layout of a record's variant means to go on with that variant.
  const Variant& in_hand = server.game().spec().variant;
  if (spec.variant != in_hand) spec.set_variant(in_hand.name);
  change(spec);
  server.session().start(spec);
  return {};
}

std::string variant(Server& server, Arguments& arguments) {
  if (arguments.empty()) return std::string(server.game().spec().variant.name);
  return agree(server, [&](GameSpec& spec) { spec.set_variant(arguments.rest()); });
}

std::string treasures(Server& server, Arguments& arguments) {
  if (arguments.empty()) return to_string(server.game().layout().treasures);
  return agree(server, [&](GameSpec& spec) { spec.set_treasures(arguments.rest()); });
}

std::string eggs(Server& server, Arguments& arguments) {
  const Color color = arguments.color();
  if (arguments.empty()) return std::to_string(server.game().position().eggs(color));
  return agree(server, [&](GameSpec& spec) { spec.set_eggs(color, arguments.rest()); });
}

std::string nests(Server& server, Arguments& arguments) {
  const Color color = arguments.color();
  if (arguments.empty()) return to_string(server.game().layout().nests[color]);
  return agree(server, [&](GameSpec& spec) { spec.set_nests(color, arguments.rest()); });
}

std::string result(Server& server, Arguments& /*arguments*/) {
  const Position& position = server.game().position();
  if (const auto winner = position.winner()) {
    return to_string(*winner) + " treasure " + to_string(position.captured_treasure());
  }
  return server.game().is_over() ? "counting" : "playing";
}

std::string count_sequences(Server& server, Arguments& arguments) {
  constexpr int deepest = 20;
  const Color color = arguments.color();
  const int depth = arguments.integer("the depth", 0, deepest);
  return std::to_string(
      perft(server.game(), color, depth, [&] { return server.is_interrupted(); }));
}

std::string dragons(Server& server, Arguments& /*arguments*/) {
  std::vector<std::string> lines;
  for (const Dragon& dragon : server.session().dragon_history().dragons()) {
    std::string name = dragon.name;
    std::replace(name.begin(), name.end(), ' ', '_');
    lines.push_back(
        fmt::format("{} {} {}", to_string(dragon.color), name, to_string(dragon.stones)));
  }
  return fmt::format("{}", fmt::join(lines, "\n"));
}

std::string story(Server& server, Arguments& /*arguments*/) {
  return fmt::format("{}", fmt::join(tell_story(server.session().dragon_history()), "\n"));
}

}  // namespace

CommandGroup variant_commands() {
  return {
      {"fafnir-variant", 1, variant}, {"fafnir-treasures", CommandEntry::any_number, treasures},
      {"fafnir-eggs", 2, eggs},       {"fafnir-nests", CommandEntry::any_number, nests},
      {"fafnir-result", 0, result},   {"fafnir-perft", 2, count_sequences},
      {"fafnir-dragons", 0, dragons}, {"fafnir-story", 0, story},
  };
}

}  // namespace fafnir::gtp
