#include "engine/story.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "rules/notation.h"
#include "rules/text.h"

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

std::string narrate(const Event& event, int move_number) {
  const std::string player = player_name(event.color);
  const std::string_view phrasing =
      phrasings[static_cast<std::size_t>(event.kind)][move_number / 2 % 2];
  const std::string line = fmt::format(
      fmt::runtime(phrasing), fmt::arg("name", event.name.empty() ? player : event.name),
      fmt::arg("color", to_string(event.color)), fmt::arg("player", player),
      fmt::arg("enemy", player_name(opponent(event.color))),
      fmt::arg("others", fmt::format("{}", fmt::join(event.others, " with "))),
      fmt::arg("stones", counted(event.points.count(), "stone")),
      fmt::arg("point", event.points.any() ? to_string(reading_order(event.points).front()) : ""));
  return move_number == 0 ? line : fmt::format("Move {}: {}", move_number, line);
}

int weight(const Event& event) {
  constexpr int of_a_landmark = 1000;
  if (event.kind == Kind::bite) return event.points.count();
  if (event.kind == Kind::birth || event.kind == Kind::treasure) return of_a_landmark;
  return 3 + event.points.count();
}

}  // namespace

std::vector<std::string> narrate(const Chapter& chapter) {
  std::vector<std::string> lines;
  lines.reserve(chapter.events.size());
  for (const Event& event : chapter.events) lines.push_back(narrate(event, chapter.move_number));
  return lines;
}

std::vector<std::string> tell_story(const Chronicle& chronicle) {
  struct Line {
    const Event* event;
    int move_number;
    std::size_t order;
  };
  std::vector<Line> lines;
  for (const Chapter& chapter : chronicle.chapters()) {
    for (const Event& event : chapter.events) {
      lines.push_back({&event, chapter.move_number, lines.size()});
    }
  }
  std::sort(lines.begin(), lines.end(), [](const Line& a, const Line& b) {
    return std::pair(weight(*a.event), a.order) > std::pair(weight(*b.event), b.order);
  });
  lines.resize(std::min(lines.size(), longest_story));
  std::sort(lines.begin(), lines.end(),
            [](const Line& a, const Line& b) { return a.order < b.order; });

  std::vector<std::string> story;
  story.reserve(lines.size());
  for (const Line& line : lines) story.push_back(narrate(*line.event, line.move_number));
  return story;
}

}  // namespace fafnir
