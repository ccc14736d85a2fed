#include "rules/sgf/syntax.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "rules/base/encoding.h"
#include "rules/base/refusal.h"
#include "rules/base/text.h"
#include "rules/sgf/file.h"

namespace fafnir::sgf {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view blanks = " \t\r\n\v\f\0"sv;

bool is_letter(char letter) {
  return (letter >= 'A' && letter <= 'Z') || (letter >= 'a' && letter <= 'z');
}

/// Programs' own properties have names such as LZ_INFO.
bool is_in_name(char letter) {
  return is_letter(letter) || letter == '_' || (letter >= '0' && letter <= '9');
}

/// Whether a game starts at this bracket, and not a remark or a smiley in a covering letter.
bool opens_game(std::string_view rest) {
  const auto after_blanks = [](std::string_view text) {
    return text.substr(std::min(text.find_first_not_of(blanks, 1), text.size()));
  };
  rest = after_blanks(rest);
  const bool has_semicolon = rest.starts_with(';');
  if (has_semicolon) rest = after_blanks(rest);
  const auto name_length = std::find_if_not(rest.begin(), rest.end(), is_letter) - rest.begin();
  if (name_length == 0)
    return has_semicolon && !rest.empty() && ";()"sv.find(rest[0]) != std::string_view::npos;
  return after_blanks(rest.substr(name_length - 1)).starts_with('[');
}

/// A loop with a depth counter, so that deep nesting needs no stack.
class Parser {
 public:
  /// With `nested_brackets`, a `]` that closes a `[` within a value is text: PB[Lee [9p]].
  Parser(std::string_view text, bool nested_brackets)
      : text_(text), nested_brackets_(nested_brackets) {}

  ParsedFile parse() && {
    if (!find_game()) {
      refuse_other_formats(text_);
      throw Refusal("there is no SGF game in the file");
    }
    read_game();
    while (find_game() && read_further_game()) continue;
    return std::move(file_);
  }

 private:
  bool find_game() {
    while (!is_at_end() && !(text_[at_] == '(' && opens_game(text_.substr(at_)))) advance();
    return !is_at_end();
  }

  void read_game() {
    node_ = no_node;
    root_ = no_node;
    do {
      read_token();
      skip_blanks();
    } while (!branches_.empty() && !is_at_end());
    if (!branches_.empty())
      warn("the file ends without the game's last bracket, so moves may be missing");
    // Such as a smiley, in a comment that a bracket has cut short.
    if (has_strays_ && text_.find(']', at_) < text_.find('[', at_)) fail("unexpected ')'");
    if (root_ == no_node) begin_node();
  }

  /// A fault in it does not keep the games before it from opening.
  bool read_further_game() try {
    read_game();
    return true;
  } catch (const Refusal& fault) {
    file_.warnings.push_back(std::string(fault.what()) + ", so the file is read only up to there");
    file_.is_whole = false;
    return false;
  }

  /// A game has one root, whatever brackets come first.
  void begin_node() {
    node_ = file_.tree.add(node_ == no_node ? root_ : node_);
    if (root_ == no_node) root_ = node_;
    is_in_node_ = true;
  }

  [[noreturn]] void fail(std::string_view cause) const {
    throw Refusal(fmt::format("line {}: {}", line_, cause));
  }

  void warn(std::string_view text) {
    file_.warnings.push_back(fmt::format("line {}: {}", line_, text));
  }

  bool is_at_end() const { return at_ == text_.size(); }

  char peek() const {
    if (is_at_end()) fail("the file ends in the middle of a property");
    return text_[at_];
  }

  void advance() {
    const char letter = peek();
    ++at_;
    if (letter == '\n' || (letter == '\r' && !text_.substr(at_).starts_with('\n'))) ++line_;
  }

  void skip_blanks() {
    while (!is_at_end() && blanks.find(peek()) != std::string_view::npos) advance();
  }

  void skip_stray(std::size_t start) {
    if (std::exchange(has_strays_, true)) return;
    const std::size_t end = text_.find_first_of(";()[]\r\n", start);
    warn(quote(trimmed(text_.substr(start, end - start))) + " is no part of SGF, and is skipped");
  }

  void read_token() {
    const char token = peek();
    if (is_letter(token)) return read_property();
    if (token == '(') {
      branches_.push_back(node_);
      is_in_node_ = false;
      if (std::ssize(branches_) > deepest_nesting) {
        fail(fmt::format("variations are nested more than {} deep", deepest_nesting));
      }
    } else if (token == ')') {
      node_ = branches_.back();
      branches_.pop_back();
      is_in_node_ = false;
    } else if (token == ';') {
      begin_node();
    } else if (token == '[' || token == ']') {
      // A value has begun or ended in the wrong place, so what follows cannot be trusted.
      fail("unexpected " + quote(text_.substr(at_, 1)));
    } else {
      skip_stray(at_);
    }
    advance();
  }

  void read_property() {
    const std::size_t start = at_;
    while (is_in_name(peek())) advance();
    const std::string_view name = text_.substr(start, at_ - start);
    skip_blanks();
    if (peek() != '[') return skip_stray(start);
    if (!is_in_node_) begin_node();
    Property property{std::string(name), {}, line_};
    while (!is_at_end() && peek() == '[') {
      property.values.push_back(read_value());
      skip_blanks();
    }
    file_.tree[node_].properties.push_back(std::move(property));
  }

  std::string read_value() {
    std::string value;
    const auto take = [&] {
      value += peek();
      advance();
    };
    advance();
    for (int open = 0; peek() != ']' || open > 0; take()) {
      if (nested_brackets_)
        open += static_cast<int>(peek() == '[') - static_cast<int>(peek() == ']');
      if (peek() == ']') {
        value += '\\';
      } else if (peek() == '\\') {
        take();
      }
    }
    advance();
    return value;
  }

  std::string_view text_;
  bool nested_brackets_;
  std::size_t at_ = 0;
  int line_ = 1;
  NodeId root_ = no_node;
  NodeId node_ = no_node;
  /// For each open bracket, the node that it branches from.
  std::vector<NodeId> branches_;
  bool is_in_node_ = false;
  bool has_strays_ = false;
  ParsedFile file_;
};

void append_node(std::string& text, const Node& node) {
  text += ';';
  for (const Property& property : node.properties) {
    text += property.name;
    for (const std::string& value : property.values) text.append("[").append(value).append("]");
  }
}

/// So that every move has a node before it to go back to.
void split_moves_from_roots(Tree& tree) {
  for (const NodeId root : tree.games()) {
    if (tree[root].move() == nullptr) continue;
    const auto is_no_move = [](const Property& property) {
      return !property.is("B") && !property.is("W");
    };
    std::vector<Property>& all = tree[root].properties;
    const auto first_move = std::stable_partition(all.begin(), all.end(), is_no_move);
    const std::vector<NodeId> children = std::exchange(tree[root].children, {});
    const NodeId node = tree.add(root, {first_move, all.end()});
    all.erase(first_move, all.end());
    tree[node].children = children;
    for (const NodeId child : children) tree[child].parent = node;
  }
}

/// Whatever it was read in, the text is now UTF-8, and a root must not say otherwise.
void declare_utf8(Tree& tree, bool is_ascii) {
  for (const NodeId root : tree.games()) {
    if (!is_ascii || tree[root].find("CA") != nullptr) tree[root].set("CA", {"UTF-8"});
  }
}

std::optional<ParsedFile> parse_with_nested_brackets(std::string_view text) try {
  return Parser(text, true).parse();
} catch (const Refusal&) {
  return std::nullopt;
}

ParsedFile parse_text(std::string_view text) try {
  ParsedFile file = Parser(text, false).parse();
  if (file.is_whole) return file;
  auto lenient = parse_with_nested_brackets(text);
  return lenient && lenient->is_whole ? std::move(*lenient) : std::move(file);
} catch (const Refusal&) {
  if (auto lenient = parse_with_nested_brackets(text)) return std::move(*lenient);
  throw;
}

}  // namespace

ParsedFile parse(std::string_view file) {
  if (file.size() > largest_file) {
    throw Refusal(fmt::format("the file is larger than {} MB", largest_file >> 20));
  }
  const std::string text = decoded(file);
  ParsedFile parsed = parse_text(text);
  split_moves_from_roots(parsed.tree);
  declare_utf8(parsed.tree, is_ascii(text));
  return parsed;
}

std::string to_text(const Tree& tree) {
  const auto is_bracketed = [&](NodeId id) {
    return tree[id].parent == no_node || tree[tree[id].parent].children.size() > 1;
  };
  std::string text;
  std::vector<NodeId> path;
  const auto go_up_to = [&](NodeId parent) {
    for (; !path.empty() && path.back() != parent; path.pop_back()) {
      if (is_bracketed(path.back())) text += ')';
    }
  };
  for (const NodeId id : tree.in_order()) {
    go_up_to(tree[id].parent);
    if (!text.empty()) text += '\n';
    if (is_bracketed(id)) text += '(';
    append_node(text, tree[id]);
    path.push_back(id);
  }
  go_up_to(no_node);
  return text;
}

}  // namespace fafnir::sgf
