#include "gtp/clients/setup.h"

#include <fmt/ranges.h>

#include "engine/system/files.h"
#include "rules/base/refusal.h"
#include "rules/base/text.h"
#include "rules/notation.h"

namespace fafnir::gtp {
namespace {

/// Neither client runs a shell. Both split at spaces outside double quotes, and they disagree on
/// how to escape a quote.
std::string as_argument(const std::string& word) {
  if (word.find_first_of("\"\r\n") != std::string::npos) {
    throw Refusal(quote(word) + " cannot be passed through a client: it has a quote or line break");
  }
  const bool is_plain = !word.empty() && word.find_first_of(" \t'") == std::string::npos;
  return is_plain ? word : '"' + word + '"';
}

std::string arguments_for(OptionValues values) {
  std::vector<std::string> words;
  // The config file's settings are among the values already.
  values.erase("config");
  // A client starts the engine in some other folder.
  for (const char* file : {"log-file", "network"}) {
    if (values.contains(file)) values[file] = system::absolute_path(values[file]);
  }
  for (const auto& [name, value] : values) {
    words.push_back("--" + name);
    if (!value.empty()) words.push_back(as_argument(value));
  }
  return fmt::format("{}", fmt::join(words, " "));
}

std::string gogui_setup(const std::string& program, OptionValues values, const Options& options) {
  const GameSpec& game = options.game;
  if (!game.size.is_square()) throw Refusal("GoGui has only square boards");
  values.emplace("size", std::to_string(game.size.width));
  std::string text = fmt::format(
      "In GoGui, choose Program > New Program and paste this as the command:\n\n{} {}\n",
      as_argument(program), arguments_for(values));
  if (!game.variant.is_plain_go()) {
    text += fmt::format(
        "\nIn a variant, GoGui takes the size and the final count from this command, not from its\n"
        "menus. Set the komi to {} in Game > Game Info, and make another entry for another game.\n",
        game.komi(options.handicap));
  }
  return text;
}

std::string style_rules(const Bitboard& points, BoardSize size, std::string_view gradient) {
  std::string rules;
  for (const Point point : reading_order(points)) {
    rules += fmt::format(
        "#goban .shudan-vertex[data-x=\"{}\"][data-y=\"{}\"] "
        "{{ background: radial-gradient(circle closest-side, {}); }}\n",
        point.x(), size.height - 1 - point.y(), gradient);
  }
  return rules;
}

std::string sabaki_styles(const Layout& layout) {
  const auto ring = [](std::string_view tint) {
    return fmt::format("transparent 52%, {0} 56%, {0} 76%, transparent 80%", tint);
  };
  const Bitboard black_nests = layout.nests[black] & layout.open;
  const Bitboard white_nests = layout.nests[white] & layout.open;
  return style_rules(layout.treasures, layout.size, "#c11 88%, transparent 92%") +
         style_rules(black_nests & white_nests, layout.size, ring("#2a7d2a")) +
         style_rules(black_nests - white_nests, layout.size, ring("#222")) +
         style_rules(white_nests - black_nests, layout.size, ring("#fff"));
}

std::string sabaki_setup(const std::string& program, OptionValues values, const Options& options) {
  const GameSpec& game = options.game;
  values.emplace("sabaki", "");
  // Sabaki sends its own handicap stones, and would not show any others.
  values.erase("handicap");
  std::string text = fmt::format(
      "In Sabaki, choose Engines > Manage Engines > Add and fill in:\n\n"
      "Name: Fafnir ({})\nPath: {}\nArguments: {}\n\n"
      "Start a {} game with komi {}, and set any handicap there.\n",
      game.variant.title, program, arguments_for(values), to_string(game.size),
      game.komi(options.handicap));
  if (!game.variant.is_plain_go()) {
    text += "\nTo see this layout, add these rules to styles.css in Sabaki's user folder:\n\n" +
            sabaki_styles(game.layout());
  }
  return text;
}

}  // namespace

std::string client_setup(std::string_view client, const std::string& program,
                         const OptionValues& values, const Options& options) {
  if (client == "gogui") return gogui_setup(program, values, options);
  if (client == "sabaki") return sabaki_setup(program, values, options);
  throw Refusal("setup needs a client: gogui or sabaki");
}

}  // namespace fafnir::gtp
