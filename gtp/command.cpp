#include "gtp/command.h"

#include <fmt/format.h>

#include <charconv>

#include "rules/base/refusal.h"
#include "rules/base/text.h"
#include "rules/notation.h"

namespace fafnir::gtp {

std::string Arguments::word(std::string_view name) {
  if (empty()) throw Refusal(Refusal::Kind::syntax, fmt::format("{} is missing", name));
  return words_[next_++];
}

std::string Arguments::rest() {
  std::string text;
  while (!empty()) text += (text.empty() ? "" : " ") + words_[next_++];
  return text;
}

std::string Arguments::decoded_rest() {
  const std::string coded = rest();
  std::string text;
  for (std::size_t i = 0; i < coded.size(); ++i) {
    auto byte = static_cast<unsigned char>(coded[i]);
    if (byte == '%') {
      const char* digits = coded.data() + i + 1;
      i += 2;
      if (i >= coded.size() || std::from_chars(digits, digits + 2, byte, 16).ptr != digits + 2) {
        throw Refusal(Refusal::Kind::syntax, "a % must have two hexadecimal digits after it");
      }
    }
    text += static_cast<char>(byte);
  }
  return text;
}

Color Arguments::color() { return parse_color(word("a colour")); }

Move Arguments::move() { return parse_move(word("a vertex")); }

int Arguments::integer(std::string_view name, int least, int most) {
  return parse_int(word(name), name, least, most);
}

double Arguments::number(std::string_view name, double least, double most) {
  return parse_number(word(name), name, least, most);
}

std::optional<Command> parse_command(std::string_view line) {
  std::string clean(line.substr(0, line.find('#')));
  std::erase_if(clean, [](unsigned char byte) { return is_control(byte) && byte != '\t'; });
  const std::vector<std::string_view> words = split(clean);
  if (words.empty()) return std::nullopt;

  Command command;
  auto word = words.begin();
  if (word->find_first_not_of("0123456789") == std::string_view::npos) command.id = *word++;
  if (word != words.end()) command.name = *word++;
  command.arguments = Arguments({word, words.end()});
  return command;
}

std::string choice_to_string(std::optional<Move> move) {
  return move ? to_string(*move) : "resign";
}

}  // namespace fafnir::gtp
