#include "rules/sgf/tree.h"

#include <algorithm>

#include "rules/base/text.h"

namespace fafnir::sgf {

bool Property::is(std::string_view id) const {
  const auto is_small = [](char letter) { return letter >= 'a' && letter <= 'z'; };
  if (name.size() == id.size() && std::ranges::all_of(name, is_small))
    return name == lower_case(id);
  std::size_t matched = 0;
  for (const char letter : name) {
    if (!is_small(letter) && (matched == id.size() || id[matched++] != letter)) return false;
  }
  return matched == id.size();
}

const Property* Node::find(std::string_view id) const {
  const auto found = std::ranges::find_if(properties, [&](const Property& p) { return p.is(id); });
  return found == properties.end() ? nullptr : &*found;
}

void Node::set(std::string_view id, std::vector<std::string> values) {
  const auto is_it = [&](const Property& property) { return property.is(id); };
  const auto place = std::ranges::find_if(properties, is_it) - properties.begin();
  std::erase_if(properties, is_it);
  if (values.empty()) return;
  properties.insert(properties.begin() + place, {std::string(id), std::move(values)});
}

NodeId Tree::add(NodeId parent, std::vector<Property> properties) {
  (parent == no_node ? games_ : nodes_[parent].children).push_back(size());
  nodes_.push_back({std::move(properties), parent});
  return size() - 1;
}

void Tree::cut(NodeId id) { std::erase(nodes_[nodes_[id].parent].children, id); }

std::vector<NodeId> Tree::path_to(NodeId id) const {
  std::vector<NodeId> path;
  for (; id != no_node; id = nodes_[id].parent) path.push_back(id);
  std::ranges::reverse(path);
  return path;
}

NodeId Tree::end_of_line(NodeId id) const {
  while (!nodes_[id].children.empty()) id = nodes_[id].children.front();
  return id;
}

std::vector<NodeId> Tree::in_order() const {
  std::vector<NodeId> order;
  for (std::vector<NodeId> waiting(games_.rbegin(), games_.rend()); !waiting.empty();) {
    const Node& node = nodes_[order.emplace_back(waiting.back())];
    waiting.pop_back();
    waiting.insert(waiting.end(), node.children.rbegin(), node.children.rend());
  }
  return order;
}

}  // namespace fafnir::sgf
