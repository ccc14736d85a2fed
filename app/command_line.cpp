#include "app/command_line.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "app/config_file.h"
#include "rules/base/refusal.h"
#include "rules/base/text.h"

namespace fafnir {
namespace {

void describe(const std::vector<OptionGroup>& groups, CLI::App& parser) {
  parser.set_help_flag();
  parser.allow_extras()->allow_windows_style_options(false);
  for (const OptionGroup& group : groups) {
    for (const auto& [name, value_name, text] : group.options) {
      CLI::Option* option =
          value_name.empty()
              ? parser.add_flag("--" + name, text)->disable_flag_override()
              : parser.add_option("--" + name, CLI::callback_t(), text)->type_name(value_name);
      option->group(group.title)->take_last();
    }
  }
}

bool is_switch(const CLI::Option& option) { return option.get_expected_min() == 0; }

/// CLI11 would take the next option for the value.
void refuse_missing_values(const std::vector<std::string>& arguments, const CLI::App& parser) {
  const auto option_in = [&](const std::string& word) {
    return word.starts_with("--") ? parser.get_option_no_throw(word.substr(0, word.find('=')))
                                  : nullptr;
  };
  for (auto word = arguments.begin(); word != arguments.end() && *word != "--"; ++word) {
    const CLI::Option* option = option_in(*word);
    if (option == nullptr || is_switch(*option) || word->size() > option->get_name().size() + 1)
      continue;
    if (word->ends_with('=') || ++word == arguments.end() || option_in(*word) != nullptr) {
      throw Refusal(option->get_name() + " needs a value");
    }
  }
}

/// Returns the words that are no options.
std::vector<std::string> parse(const std::vector<std::string>& arguments, CLI::App& parser) {
  refuse_missing_values(arguments, parser);
  try {
    parser.parse(std::vector(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::Error& error) {
    throw Refusal(error.what());
  }
  std::vector<std::string> words = parser.remaining();
  const auto end_of_options = std::find(words.begin(), words.end(), "--");
  for (auto word = words.begin(); word != end_of_options; ++word) {
    if (word->starts_with("--")) throw Refusal("unrecognised option " + quote(*word));
  }
  if (end_of_options != words.end()) words.erase(end_of_options);
  return words;
}

bool is_on(const Setting& setting) {
  const std::string value = lower_case(setting.value);
  if (value.empty() || value == "true" || value == "yes" || value == "on" || value == "1")
    return true;
  if (value == "false" || value == "no" || value == "off" || value == "0") return false;
  throw Refusal(setting.place + ": " + setting.name + " must be true or false");
}

/// The command line has the last word.
void add_settings(const std::vector<Setting>& settings, const CLI::App& parser,
                  std::map<std::string, std::string>& values) {
  for (const Setting& setting : settings) {
    const CLI::Option* option = parser.get_option_no_throw("--" + setting.name);
    if (option == nullptr || setting.name == "config") {
      throw Refusal(setting.place + ": unknown option " + quote(setting.name));
    }
    if (!is_switch(*option)) {
      values.emplace(setting.name, setting.value);
    } else if (is_on(setting)) {
      values.emplace(setting.name, "");
    }
  }
}

}  // namespace

CommandLine::CommandLine(const std::vector<std::string>& arguments,
                         std::vector<OptionGroup> groups) {
  groups.push_back({"General",
                    {{"config", "FILE", "read options from lines of name = value"},
                     {"help", "", "show this help"},
                     {"version", "", "show the version and the instruction set in use"}}});
  CLI::App parser;
  describe(groups, parser);
  words_ = parse(arguments, parser);
  for (const CLI::Option* option : parser.parse_order()) {
    values_[option->get_single_name()] = is_switch(*option) ? "" : option->results().back();
  }
  if (const auto path = value("config")) {
    const std::vector<Setting> settings = read_config_file(*path);
    for (const Setting& setting : settings) {
      if (!has(setting.name)) places_[setting.name] = setting.place;
    }
    add_settings(settings, parser, values_);
  }
  if (has("help")) help_ = CLI::Formatter().make_groups(&parser, CLI::AppFormatMode::Normal);
}

void CommandLine::supply(const std::string& name, const std::string& value,
                         const std::string& place) {
  values_[name] = value;
  places_[name] = place;
}

std::string CommandLine::origin_of(const std::string& name) const {
  const auto place = places_.find(name);
  return place == places_.end() ? "--" + name : place->second + ": " + name;
}

std::optional<std::string> CommandLine::value(const std::string& name) const {
  const auto found = values_.find(name);
  return found == values_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace fafnir
