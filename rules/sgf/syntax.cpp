#include "rules/sgf/syntax.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "rules/encoding.h"
#include "rules/refusal.h"
#include "rules/text.h"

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

/// In East Asian encodings the second byte of a character can look like `\` or `]`.
enum class Encoding { ascii_safe, shift_jis, gbk_or_big5 };

bool starts_pair(unsigned char byte, Encoding encoding) {
  if (encoding == Encoding::ascii_safe || byte <= 0x80) return false;
  const bool half_width_kana = byte >= 0xa0 && byte < 0xe0;
  return encoding == Encoding::gbk_or_big5 || !half_width_kana;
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
  Parser(std::string_view text, Encoding encoding, bool nested_brackets = false)
      : text_(text), encoding_(encoding), nested_brackets_(nested_brackets) {}

  std::vector<Property> parse() {
    while (at_ < text_.size() && !(text_[at_] == '(' && opens_game(text_.substr(at_)))) advance();
    if (at_ == text_.size()) throw Refusal("there is no SGF game in the file");
    do {
      read_token();
    } while (depth_ > 0);
    return std::move(main_line_);
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const {
    throw Refusal(fmt::format("line {}: {}", line_, cause));
  }

  char peek() const {
    if (at_ == text_.size()) fail("the file ends in the middle of the game");
    return text_[at_];
  }

  void advance() {
    const char letter = peek();
    ++at_;
    if (letter == '\n' || (letter == '\r' && !text_.substr(at_).starts_with('\n'))) ++line_;
  }

  void skip_blanks() {
    while (blanks.find(peek()) != std::string_view::npos) advance();
  }

  void read_token() {
    skip_blanks();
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
    } else {
      fail("unexpected " + quote(text_.substr(at_, 1)));
    }
    advance();
  }

  void read_property() {
    const std::size_t start = at_;
    while (is_in_name(peek())) advance();
    const std::string_view name = text_.substr(start, at_ - start);
    skip_blanks();
    if (peek() != '[') fail("the property " + quote(name) + " has no value");
    // No real name is this long, and a long one would be read again for each of its values.
    const bool is_kept = on_main_line_ && name.size() <= 32;
    while (peek() == '[') {
      const int line = line_;
      const std::string_view value = read_value();
      if (is_kept) main_line_.push_back({name, value, node_, line});
      skip_blanks();
    }
  }

  std::string_view read_value() {
    advance();
    const std::size_t start = at_;
    for (int open = 0; peek() != ']' || open > 0;) {
      if (nested_brackets_)
        open += static_cast<int>(peek() == '[') - static_cast<int>(peek() == ']');
      if (text_.substr(at_).starts_with("\x1b$")) skip_iso_2022_run();
      if (peek() == '\\') advance();
      if (starts_pair(peek(), encoding_)) advance();
      advance();
    }
    advance();
    return text_.substr(start, at_ - 1 - start);
  }

  void skip_iso_2022_run() {
    while (!text_.substr(at_).starts_with("\x1b(")) advance();
  }

  std::string_view text_;
  Encoding encoding_;
  bool nested_brackets_;
  std::size_t at_ = 0;
  int line_ = 1;
  int depth_ = 0;
  int node_ = 0;
  bool on_main_line_ = true;
  std::vector<Property> main_line_;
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

std::vector<Property> parse_main_line(std::string_view text) {
  std::optional<std::vector<Property>> best;
  std::string first_fault;
  const auto attempt = [&](Parser parser) {
    try {
      auto properties = parser.parse();
      if (!best || properties.size() > best->size()) best = std::move(properties);
    } catch (const Refusal& fault) {
      if (first_fault.empty()) first_fault = fault.what();
    }
  };
  attempt({text, Encoding::ascii_safe});
  // CA is too often missing or wrong to go by. Read in the wrong encoding, a value either ends
  // early and leaves rubbish, or runs on and swallows properties.
  if (!is_utf8(text)) {
    attempt({text, Encoding::shift_jis});
    attempt({text, Encoding::gbk_or_big5});
  }
  if (!best) attempt({text, Encoding::ascii_safe, true});
  if (!best) throw Refusal(first_fault);
  return std::move(*best);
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
