#include "engine/game_record.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/story/story.h"
#include "rules/base/refusal.h"
#include "rules/base/text.h"
#include "rules/sgf/game_info.h"
#include "rules/sgf/values.h"

namespace fafnir {
namespace {

int moves_in(const sgf::Node& node) {
  int moves = 0;
  for (const sgf::Property& property : node.properties) {
    if (property.is("B") || property.is("W")) moves += static_cast<int>(property.values.size());
  }
  return moves;
}

/// Whether the node is that move and changes nothing else.
bool is_node_of(const sgf::Node& node, const Turn& turn) try {
  const sgf::Property* move = node.find(turn.mover() == black ? "B" : "W");
  const auto sets_up = [&](const char* id) { return node.find(id) != nullptr; };
  return turn.is_move && move != nullptr && moves_in(node) == 1 &&
         std::ranges::none_of(std::array{"AB", "AW", "AE"}, sets_up) &&
         sgf::read_move(move->values.front(), turn.position.layout().size) == turn.move();
} catch (const Refusal&) {
  return false;
}

void mark_count(sgf::Node& node, const FinalScore& score, BoardSize size) {
  node.set("TB", sgf::write_points(score.count.territory[black], size));
  node.set("TW", sgf::write_points(score.count.territory[white], size));
  node.set("XD", score.status.dead.any() ? sgf::write_points(score.status.dead, size)
                                         : std::vector<std::string>{""});
}

bool has_size(const sgf::Tree& tree, sgf::NodeId root, BoardSize size) try {
  return sgf::read_game_info(tree, std::vector{root}, {}).spec.size == size;
} catch (const Refusal&) {
  return false;
}

/// For every game of the file that names none.
void adopt_variant(sgf::Tree& tree, const Game& game) {
  for (const sgf::NodeId id : tree.games()) {
    const sgf::Node& root = tree[id];
    if (sgf::names_variant(root)) continue;
    sgf::describe_variant(tree[id], game);
    tree[id].set("XO", {"1"});
    if (has_size(tree, id, game.layout().size)) continue;
    for (const char* layout : {"XT", "XB", "XW", "XE"}) tree[id].set(layout, {});
  }
}

/// A copy of the line from the last move to `end`, as a variation, with only what changes the
/// board.
sgf::NodeId branch_at_last_move(sgf::Tree& tree, sgf::NodeId end) {
  const std::vector<sgf::NodeId> path = tree.path_to(end);
  auto step = std::find_if(path.rbegin(), path.rend(), [&](sgf::NodeId id) {
                return tree[id].move();
              }).base();
  if (step == path.begin()) return end;
  sgf::NodeId copy = tree[*--step].parent;
  for (; step != path.end(); ++step) {
    std::vector<sgf::Property> changes = tree[*step].properties;
    std::erase_if(changes, [](const sgf::Property& property) {
      const auto is_it = [&](const char* id) { return property.is(id); };
      return std::ranges::none_of(std::array{"B", "W", "AB", "AW", "AE", "PL"}, is_it);
    });
    if (!changes.empty()) copy = tree.add(copy, std::move(changes));
  }
  return copy;
}

/// An empty node that ends a line is filled, and not followed.
sgf::NodeId extend(sgf::Tree& tree, sgf::NodeId id, std::vector<sgf::Property> properties) {
  sgf::Node& node = tree[id];
  if (!node.properties.empty() || !node.children.empty() || node.parent == sgf::no_node)
    return tree.add(id, std::move(properties));
  node.properties = std::move(properties);
  return id;
}

}  // namespace

GameRecord::GameRecord(sgf::Tree tree, const sgf::Replayed& replayed)
    : tree_(std::move(tree)),
      anchor_(replayed.node),
      anchor_turns_(replayed.game.turns().size()),
      anchor_moves_(replayed.game.move_count()),
      anchor_position_(replayed.game.position()),
      notes_(replayed.notes) {
  std::erase_if(notes_.dragon_names, [](const auto& entry) { return !is_fit_name(entry.second); });
}

bool GameRecord::is_at_anchor(const Game& game) const {
  return game.turns().size() == anchor_turns_ && game.position() == anchor_position_;
}

bool GameRecord::ends_main_line(sgf::NodeId node) const {
  return node == tree_.end_of_line(root());
}

sgf::NodeId GameRecord::node_of(const Game& game) const {
  return is_at_anchor(game) ? anchor_ : sgf::no_node;
}

std::string GameRecord::declared_result(const Game& game) const {
  return !has_news(game) && ends_main_line(anchor_) ? notes_.result : declared_;
}

bool GameRecord::has_news(const Game& game) const {
  return !is_at_anchor(game) || !declared_.empty() || agreed_dead_;
}

std::optional<Bitboard> GameRecord::agreed_dead(const Game& game) const try {
  if (agreed_dead_ || !is_at_anchor(game)) return agreed_dead_;
  const sgf::Node* node = &tree_[anchor_];
  const auto points = [&](const char* id) {
    Bitboard all;
    if (const sgf::Property* property = node->find(id)) {
      for (const std::string& value : property->values)
        all |= sgf::read_points(value, game.layout().size);
    }
    return all;
  };
  const Position& position = game.position();
  if (node->find("XD") != nullptr) return points("XD") & position.occupied();
  if (points("TB").none() && points("TW").none()) return std::nullopt;
  return (points("TB") & position.stones(white)) | (points("TW") & position.stones(black));
} catch (const Refusal&) {
  return std::nullopt;
}

std::string GameRecord::comment(const Game& game, const DragonHistory& history) const {
  if (!is_at_anchor(game)) return {};
  std::set<std::string, std::less<>> story;
  for (const Event& event : history.events_of_last_turn()) story.insert(narrate(event));
  std::string all;
  for (sgf::NodeId id = anchor_; id != sgf::no_node; id = tree_[id].parent) {
    std::string kept;
    const sgf::Property* comment = tree_[id].find("C");
    const std::string text = comment != nullptr ? sgf::read_text(comment->values.front()) : "";
    for (std::string_view rest = text; !rest.empty();) {
      if (const std::string_view line = take_line(rest); !story.contains(line))
        kept.append(line).push_back('\n');
    }
    all.insert(0, kept);
    if (tree_[id].move() != nullptr) break;
  }
  return std::string(trimmed(all));
}

void GameRecord::follow(const Game& game) {
  declared_.clear();
  agreed_dead_.reset();
  if (anchor_ == sgf::no_node) return;
  if (game.move_count() < anchor_moves_) {
    for (; anchor_moves_ > game.move_count() && tree_[anchor_].parent != sgf::no_node;
         anchor_ = tree_[anchor_].parent) {
      anchor_moves_ -= moves_in(tree_[anchor_]);
    }
  } else {
    const bool is_one_on = game.turns().size() == anchor_turns_ + 1 &&
                           game.turns().rbegin()[1].position == anchor_position_;
    const std::vector<sgf::NodeId>& children = tree_[anchor_].children;
    const auto next = std::ranges::find_if(
        children, [&](sgf::NodeId id) { return is_node_of(tree_[id], game.turns().back()); });
    if (!is_one_on || next == children.end()) return;
    anchor_ = *next;
  }
  anchor_turns_ = game.turns().size();
  anchor_moves_ = game.move_count();
  anchor_position_ = game.position();
}

void GameRecord::erase_taken_back(sgf::NodeId id) {
  if (id == sgf::no_node || !tree_[id].children.empty()) return;
  const bool was_the_game = ends_main_line(id);
  if (was_the_game) {
    tree_[root()].set("RE", {});
    notes_.result.clear();
  }
  for (; id != anchor_ && tree_[id].children.empty(); id = tree_[id].parent) tree_.cut(id);
  if (!was_the_game || tree_[anchor_].children.empty()) return;
  // An empty node holds the game's place, or a move that was only tried would become the game.
  anchor_ = tree_.add(anchor_);
  std::vector<sgf::NodeId>& siblings = tree_[tree_[anchor_].parent].children;
  std::rotate(siblings.begin(), siblings.end() - 1, siblings.end());
}

void GameRecord::name_player(Color color, const std::string& name) {
  notes_.players[color] = new_notes_.players[color] = name;
}

void GameRecord::rename_dragons(const DragonHistory& before, const DragonHistory& after) {
  notes_.dragon_names = new_notes_.dragon_names = after.chosen_names();
  for (sgf::NodeId id = 0; id < tree_.size(); ++id) {
    const sgf::Property* comment = tree_[id].find("C");
    if (comment == nullptr) continue;
    std::string text = comment->values.front();
    for (std::size_t event = 0; event < before.events().size(); ++event) {
      const std::string old_line = sgf::write_text(narrate(before.events()[event]));
      if (const std::size_t at = text.find(old_line); at != std::string::npos) {
        text.replace(at, old_line.size(), sgf::write_text(narrate(after.events()[event])));
      }
    }
    tree_[id].set("C", {text});
  }
}

/// Only what the file must say, so as to be read back as this game: nothing is invented.
void GameRecord::describe_changes(sgf::Tree& tree, const Game& game) const {
  sgf::Node& first = tree[root()];
  const auto as_read = [&] { return sgf::read_game_info(tree, tree.path_to(anchor_), {}); };
  if (as_read().spec.variant != game.spec().variant) adopt_variant(tree, game);
  if (as_read().spec.rules != game.rules()) first.set("RU", {std::string(game.rules().sgf_name)});
  if (as_read().spec.komi(game.handicap()) != game.komi())
    first.set("KM", {fmt::format("{}", game.komi())});
}

/// The node to which the game's further turns are added.
sgf::NodeId GameRecord::graft_point(sgf::Tree& tree, const Game& game) const {
  sgf::NodeId node = anchor_;
  // The main line of a finished game must still end where it did, so its last move branches.
  if (!is_at_anchor(game) && !notes_.result.empty() && ends_main_line(node))
    node = branch_at_last_move(tree, node);
  const Turn& there = game.turns()[anchor_turns_ - 1];
  return there.position == anchor_position_
             ? node
             : tree.add(node, sgf::properties_of(*anchor_position_, {there.position, false}));
}

GameRecord::Saved GameRecord::save(const Game& game, const DragonHistory& history,
                                   const std::string& result,
                                   const std::optional<FinalScore>& score) const {
  sgf::Tree tree = tree_;
  const bool is_opened = anchor_ != sgf::no_node;
  if (is_opened) describe_changes(tree, game);
  sgf::NodeId node =
      is_opened ? graft_point(tree, game) : tree.add(sgf::no_node, sgf::root_for(game).properties);
  auto event =
      std::ranges::lower_bound(history.events(), is_opened ? anchor_turns_ : 0, {}, &Event::turn);
  for (std::size_t turn = anchor_turns_;; ++turn) {
    for (; event != history.events().end() && event->turn < turn; ++event)
      sgf::add_comment(tree[node], narrate(*event));
    if (turn == game.turns().size()) break;
    node =
        extend(tree, node, sgf::properties_of(game.turns()[turn - 1].position, game.turns()[turn]));
  }
  if (agreed_dead_ && score) mark_count(tree[node], *score, game.layout().size);
  const sgf::NodeId first = tree.path_to(node).front();
  sgf::Notes notes = new_notes_;
  const bool may_have_result = notes_.result.empty() || is_at_anchor(game);
  if (has_news(game) && may_have_result && node == tree.end_of_line(first)) notes.result = result;
  sgf::set_notes(tree[first], notes);
  return {std::move(tree), node};
}

}  // namespace fafnir
