#include <fmt/format.h>

#include "rules/base/version.h"
#include "rules/sgf/sgf.h"
#include "rules/sgf/syntax.h"
#include "rules/sgf/values.h"

namespace fafnir::sgf {
namespace {

std::string letter_of(Color color) { return color == black ? "B" : "W"; }

void set_text(Node& node, std::string_view id, const std::string& text) {
  if (!text.empty()) node.set(id, {write_text(text)});
}

}  // namespace

Node root_for(const Game& game) {
  const BoardSize size = game.layout().size;
  Node root{{{"GM", {"1"}},
             {"FF", {"4"}},
             {"CA", {"UTF-8"}},
             {"AP", {fmt::format("Fafnir:{}", version)}}}};
  root.set("SZ", {size.is_square() ? std::to_string(size.width)
                                   : fmt::format("{}:{}", size.width, size.height)});
  root.set("KM", {fmt::format("{}", game.komi())});
  root.set("RU", {std::string(game.rules().sgf_name)});
  if (game.handicap() > 0) root.set("HA", {std::to_string(game.handicap())});
  if (!game.spec().variant.is_plain_go()) root.set("GN", {std::string(game.spec().variant.title)});
  describe_variant(root, game);
  for (Property& property : properties_of(Position(game.layout()), game.turns().front())) {
    root.properties.push_back(std::move(property));
  }
  return root;
}

void describe_variant(Node& root, const Game& game) {
  const Layout& layout = game.layout();
  root.set("XF", {std::to_string(format_version)});
  root.set("XV", {std::string(game.spec().variant.name)});
  root.set("XT", write_points(layout.treasures, layout.size));
  root.set("XB", write_points(layout.nests[black], layout.size));
  root.set("XW", write_points(layout.nests[white], layout.size));
  if (layout.dragons)
    root.set("XE", {fmt::format("{}:{}", layout.eggs[black], layout.eggs[white])});
}

std::vector<Property> properties_of(const Position& before, const Turn& turn) {
  const Position& after = turn.position;
  const BoardSize size = after.layout().size;
  Node node;
  if (turn.is_move) {
    node.set(letter_of(turn.mover()), {write_move(turn.move(), size)});
  } else if (before != after) {
    node.set("AE", write_points(before.occupied() - after.occupied(), size));
    node.set("AB", write_points(after.stones(black) - before.stones(black), size));
    node.set("AW", write_points(after.stones(white) - before.stones(white), size));
    node.set("PL", {letter_of(after.to_move())});
  }
  // A mark lasts for one node only.
  node.set("MA", write_points(after.layout().treasures, size));
  return std::move(node.properties);
}

void add_comment(Node& node, std::string_view text) {
  const Property* comment = node.find("C");
  node.set("C", {(comment != nullptr ? comment->values.front() + '\n' : "") + write_text(text)});
}

void set_notes(Node& root, const Notes& notes) {
  set_text(root, "PB", notes.players[black]);
  set_text(root, "PW", notes.players[white]);
  set_text(root, "RE", notes.result);
  std::vector<std::string> names;
  names.reserve(notes.dragon_names.size());
  for (const auto& [born, chosen] : notes.dragon_names)
    names.push_back(write_text(fmt::format("{}:{}", born, chosen)));
  if (!names.empty()) root.set("XN", std::move(names));
}

Tree tree_for(const Game& game, const Notes& notes) {
  Tree tree;
  NodeId node = tree.add(no_node, root_for(game).properties);
  set_notes(tree[node], notes);
  for (std::size_t turn = 1; turn < game.turns().size(); ++turn) {
    node = tree.add(node, properties_of(game.turns()[turn - 1].position, game.turns()[turn]));
  }
  return tree;
}

std::string write(const Game& game, const Notes& notes) { return to_text(tree_for(game, notes)); }

}  // namespace fafnir::sgf
