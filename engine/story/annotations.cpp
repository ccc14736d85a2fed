#include "engine/story/annotations.h"

#include <fmt/format.h>

#include <set>

#include "engine/story/story.h"
#include "rules/base/refusal.h"
#include "rules/base/text.h"
#include "rules/notation.h"

namespace fafnir {
namespace {

sgf::Notes without_unfit_names(sgf::Notes notes) {
  std::erase_if(notes.dragon_names, [](const auto& entry) { return !is_fit_name(entry.second); });
  return notes;
}

}  // namespace

Annotations::Annotations(const Game& game, sgf::Notes notes)
    : notes_(without_unfit_names(std::move(notes))), dragon_history_(game, notes_.dragon_names) {
  if (!notes_.comments.empty()) drop_story_from_comments();
}

void Annotations::drop_story_from_comments() {
  std::set<std::string, std::less<>> story;
  for (const Event& event : dragon_history_.events()) story.insert(narrate(event));
  for (auto& [turn, comment] : notes_.comments) {
    std::string kept;
    for (const std::string_view line : split(comment, "\n")) {
      if (!story.contains(line)) append_line(kept, line);
    }
    comment = std::move(kept);
  }
  std::erase_if(notes_.comments, [](const auto& comment) { return comment.second.empty(); });
}

void Annotations::follow(const Game& game) {
  dragon_history_.follow(game);
  notes_.result.clear();
  notes_.comments.erase(notes_.comments.lower_bound(game.turns().size()), notes_.comments.end());
}

void Annotations::rename_dragon(const Game& game, Point stone, std::string_view name) {
  if (!is_fit_name(name)) {
    throw Refusal(fmt::format("a name is 1 to {} characters on one line, in UTF-8", longest_name));
  }
  for (const Dragon& dragon : dragon_history_.dragons()) {
    if (!dragon.stones.contains(stone)) continue;
    notes_.dragon_names[dragon.birth_name] = name;
    dragon_history_ = DragonHistory(game, notes_.dragon_names);
    return;
  }
  throw Refusal("there is no dragon on " + to_string(stone));
}

sgf::Notes Annotations::notes_with_story() const {
  sgf::Notes notes = notes_;
  for (const Event& event : dragon_history_.events()) {
    append_line(notes.comments[event.turn], narrate(event));
  }
  return notes;
}

}  // namespace fafnir
