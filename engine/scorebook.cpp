#include "engine/scorebook.h"

#include <fmt/format.h>

#include <set>

#include "engine/story.h"
#include "rules/notation.h"
#include "rules/refusal.h"
#include "rules/text.h"

namespace fafnir {
namespace {

sgf::Notes without_unfit_names(sgf::Notes notes) {
  std::erase_if(notes.dragon_names, [](const auto& entry) { return !is_fit_name(entry.second); });
  return notes;
}

}  // namespace

Scorebook::Scorebook(const Game& game, sgf::Notes notes)
    : notes_(without_unfit_names(std::move(notes))), chronicle_(game, notes_.dragon_names) {
  if (!notes_.comments.empty()) drop_story_from_comments();
}

void Scorebook::drop_story_from_comments() {
  std::set<std::string, std::less<>> story;
  for (const Event& event : chronicle_.events()) story.insert(narrate(event));
  for (auto& [turn, comment] : notes_.comments) {
    std::string kept;
    for (const std::string_view line : split(comment, "\n")) {
      if (!story.contains(line)) append_line(kept, line);
    }
    comment = std::move(kept);
  }
  std::erase_if(notes_.comments, [](const auto& comment) { return comment.second.empty(); });
}

void Scorebook::follow(const Game& game) {
  chronicle_.follow(game);
  notes_.result.clear();
  notes_.comments.erase(notes_.comments.lower_bound(game.turns().size()), notes_.comments.end());
}

void Scorebook::rename_dragon(const Game& game, Point stone, std::string_view name) {
  if (!is_fit_name(name)) {
    throw Refusal(fmt::format("a name is 1 to {} characters on one line, in UTF-8", longest_name));
  }
  for (const Dragon& dragon : chronicle_.dragons()) {
    if (!dragon.stones.contains(stone)) continue;
    notes_.dragon_names[dragon.birth_name] = name;
    chronicle_ = Chronicle(game, notes_.dragon_names);
    return;
  }
  throw Refusal("there is no dragon on " + to_string(stone));
}

sgf::Notes Scorebook::notes_with_story() const {
  sgf::Notes notes = notes_;
  for (const Event& event : chronicle_.events()) {
    append_line(notes.comments[event.turn], narrate(event));
  }
  return notes;
}

}  // namespace fafnir
