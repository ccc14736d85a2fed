#include "gtp/format/record.h"

#include <fmt/format.h>

#include "rules/base/refusal.h"
#include "rules/sgf/game_info.h"
#include "rules/sgf/syntax.h"
#include "rules/sgf/twogtp.h"
#include "rules/sgf/values.h"

namespace fafnir::gtp {
namespace {

Json mark_of(const sgf::Property& property, const std::string& value, const Layout& layout) try {
  constexpr std::array<std::array<std::string_view, 2>, 4> shapes{
      {{"TR", "triangle"}, {"SQ", "square"}, {"CR", "circle"}, {"MA", "cross"}}};
  if (const std::size_t colon = value.find(':'); property.is("LB") && colon != std::string::npos) {
    return {{"shape", "label"},
            {"vertices", vertices(sgf::read_points(value.substr(0, colon), layout.size))},
            {"text", sgf::read_text(value.substr(colon + 1))}};
  }
  for (const auto& [id, shape] : shapes) {
    if (property.is(id))
      return {{"shape", shape},
              {"vertices", vertices(sgf::read_points(value, layout.size) - layout.treasures)}};
  }
  return {};
} catch (const Refusal&) {
  return {};
}

std::vector<std::string> commands_for(const GameSpec& spec) {
  std::vector<std::string> commands{fmt::format("fafnir-variant {}", spec.variant.name),
                                    fmt::format("fafnir-rules {}", spec.rules.name)};
  if (spec.custom_treasures)
    commands.push_back("fafnir-treasures " + to_string(*spec.custom_treasures));
  if (spec.random_layout)
    commands.push_back(fmt::format("fafnir-treasures random:{}", *spec.random_layout));
  for (const Color color : both_colors) {
    if (const auto& nests = spec.custom_nests[color])
      commands.push_back(fmt::format("fafnir-nests {} {}", to_string(color), to_string(*nests)));
    if (const auto eggs = spec.custom_eggs[color])
      commands.push_back(fmt::format("fafnir-eggs {} {}", to_string(color), *eggs));
  }
  return commands;
}

}  // namespace

Json tree_json(const GameRecord::Saved& saved) {
  const sgf::Tree& tree = saved.tree;
  const std::vector<sgf::NodeId> order = tree.in_order();
  std::vector<int> places(tree.size());
  Json parents = Json::array();
  Json moves = Json::array();
  for (int place = 0; place < std::ssize(order); ++place) {
    const sgf::Node& node = tree[order[place]];
    places[order[place]] = place;
    parents.push_back(node.parent == sgf::no_node ? -1 : places[node.parent]);
    const sgf::Property* move = node.move();
    moves.push_back(
        move == nullptr ? "" : (move->is("B") ? "B" : "W") + sgf::compact(move->values.front()));
  }
  return {
      {"node", places[saved.node]}, {"parents", std::move(parents)}, {"moves", std::move(moves)}};
}

Json marks_json(const GameRecord::Saved& saved, const Layout& layout) {
  Json marks = Json::array();
  for (const sgf::Property& property : saved.tree[saved.node].properties) {
    for (const std::string& value : property.values) {
      Json mark = mark_of(property, value, layout);
      if (!mark.is_null() && !mark["vertices"].empty()) marks.push_back(std::move(mark));
    }
  }
  return marks;
}

Json inspection_json(std::string_view file) {
  const sgf::Tree tree = sgf::parse(file).tree;
  const sgf::Node& root = tree[tree.games().front()];
  Json json{{"names_variant", sgf::names_variant(root)}, {"suggestion", nullptr}};
  if (const auto spec = sgf::game_in_twogtps_comment(root)) {
    json["suggestion"] = {{"variant", spec->variant.name}, {"commands", commands_for(*spec)}};
  }
  return json;
}

}  // namespace fafnir::gtp
