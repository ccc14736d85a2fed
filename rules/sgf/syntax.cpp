#include "rules/sgf/syntax.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "rules/base/refusal.h"
#include "rules/base/text.h"
#include "rules/sgf/file.h"

namespace fafnir::sgf {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view blanks = " \t\r\n\v\f\0"sv;

bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }
bool is_letter(char letter) { return is_capital(letter) || (letter >= 'a' && letter <= 'z'); }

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

  MainLine parse() && {
    while (!is_at_end() && !(text_[at_] == '(' && opens_game(text_.substr(at_)))) advance();
    if (is_at_end()) {
      refuse_other_formats(text_);
      throw Refusal("there is no SGF game in the file");
    }
    do {
      read_token();
      skip_blanks();
    } while (depth_ > 0 && !is_at_end());
    if (depth_ > 0) warn("the file ends without the game's last bracket, so moves may be missing");
    // Such as a smiley, in a comment that a bracket has cut short.
    if (has_strays_ && text_.find(']', at_) < text_.find('[', at_)) fail("unexpected ')'");
    return std::move(main_line_);
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const {
    throw Refusal(fmt::format("line {}: {}", line_, cause));
  }

  void warn(std::string_view text) {
    main_line_.warnings.push_back(fmt::format("line {}: {}", line_, text));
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
      if (++depth_ > deepest_nesting) {
        fail(fmt::format("variations are nested more than {} deep", deepest_nesting));
      }
    } else if (token == ')') {
      --depth_;
      on_main_line_ = false;
    } else if (token == ';') {
      ++node_;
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
    // No real name is this long, and a long one would be read again for each of its values.
    const bool is_kept = on_main_line_ && name.size() <= 32;
    while (!is_at_end() && peek() == '[') {
      const int line = line_;
      const std::string_view value = read_value();
      if (is_kept) main_line_.properties.push_back({name, value, node_, line});
      skip_blanks();
    }
  }

  std::string_view read_value() {
    advance();
    const std::size_t start = at_;
    for (int open = 0; peek() != ']' || open > 0;) {
      if (nested_brackets_)
        open += static_cast<int>(peek() == '[') - static_cast<int>(peek() == ']');
      if (peek() == '\\') advance();
      advance();
    }
    advance();
    return text_.substr(start, at_ - 1 - start);
  }

  std::string_view text_;
  bool nested_brackets_;
  std::size_t at_ = 0;
  int line_ = 1;
  int depth_ = 0;
  int node_ = 0;
  bool on_main_line_ = true;
  bool has_strays_ = false;
  MainLine main_line_;
};

}  // namespace

bool Property::is(std::string_view id) const {
  if (name.size() == id.size() && std::none_of(name.begin(), name.end(), is_capital)) {
    return name == lower_case(id);
  }
  std::size_t matched = 0;
  for (const char letter : name) {
    const bool is_dropped = is_letter(letter) && !is_capital(letter);
    if (!is_dropped && (matched == id.size() || id[matched++] != letter)) return false;
  }
  return matched == id.size();
}

MainLine parse_main_line(std::string_view text) {
  try {
    return Parser(text, false).parse();
  } catch (const Refusal& fault) {
    try {
      return Parser(text, true).parse();
    } catch (const Refusal&) {
      throw fault;
    }
  }
}

std::string bracketed(std::string_view text) {
  std::string value = "[";
  for (const char letter : text) {
    if (letter == ']' || letter == '\\') value += '\\';
    value += letter;
  }
  return value + ']';
}

}  // namespace fafnir::sgf
