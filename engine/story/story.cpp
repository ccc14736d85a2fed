#include "engine/story/story.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "rules/base/text.h"
#include "rules/notation.h"

namespace fafnir {
namespace {

using Kind = Event::Kind;

constexpr std::size_t longest_story = 20;

/// Two ways to say each thing, in the order of Event::Kind.
constexpr std::array<std::array<std::string_view, 2>, 8> phrasings{{
    {"{name}, a {color} dragon, lies waiting at {point}.",
     "{name}, a {color} dragon, is found curled up at {point}."},
    {"An egg cracks at {point}: the {color} dragon {name} is born.",
     "The {color} dragon {name} is born at {point}, hatching hungry."},
    {"{name} merges with {others}; one {color} dragon rises, and keeps the name {name}.",
     "{others} merges into {name}, and the {color} dragon grows mightier."},
    {"{enemy} bites {stones} off {name} at {point}.",
     "{name} howls as {enemy} bites off {stones} at {point}."},
    {"{name} loses {stones} at {point} and splits: {others} crawls away.",
     "The loss of {stones} at {point} splits {name} apart, and {others} slithers free."},
    {"{name} dies at {point}, and {enemy} carries off {stones}.",
     "The {color} dragon {name} dies at {point}, leaving {stones} to {enemy}."},
    {"{name} opens a single eye at {point} that no enemy can reach: a cyclops!",
     "{name} becomes a cyclops, and glares from its one safe eye at {point}."},
    {"{name} closes in on the treasure {point} and takes it. {player} wins!",
     "{name} seizes the treasure {point}. {player} wins!"},
}};

int weight(const Event& event) {
  constexpr int of_a_landmark = 1000;
  if (event.kind == Kind::bite) return event.points.count();
  if (event.kind == Kind::birth || event.kind == Kind::treasure) return of_a_landmark;
  return 3 + event.points.count();
}

}  // namespace

std::string narrate(const Event& event) {
  const std::string player = player_name(event.color);
  const std::string_view phrasing =
      phrasings[static_cast<std::size_t>(event.kind)][event.move_number / 2 % 2];
  const std::string line = fmt::format(
      fmt::runtime(phrasing), fmt::arg("name", event.name.empty() ? player : event.name),
      fmt::arg("color", to_string(event.color)), fmt::arg("player", player),
      fmt::arg("enemy", player_name(opponent(event.color))),
      fmt::arg("others", fmt::format("{}", fmt::join(event.others, " with "))),
      fmt::arg("stones", counted(event.points.count(), "stone")),
      fmt::arg("point", event.points.any() ? to_string(reading_order(event.points).front()) : ""));
  return event.move_number == 0 ? line : fmt::format("Move {}: {}", event.move_number, line);
}

std::vector<std::string> tell_story(const DragonHistory& dragon_history) {
  const std::deque<Event>& events = dragon_history.events();
  std::vector<std::size_t> told(events.size());
  std::iota(told.begin(), told.end(), 0);
  std::ranges::sort(told, std::greater(),
                    [&](std::size_t index) { return std::pair(weight(events[index]), index); });
  told.resize(std::min(told.size(), longest_story));
  std::ranges::sort(told);

  std::vector<std::string> story;
  story.reserve(told.size());
  for (const std::size_t index : told) story.push_back(narrate(events[index]));
  return story;
}

}  // namespace fafnir
