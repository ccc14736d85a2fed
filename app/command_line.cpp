#include "app/command_line.h"

#include <boost/program_options.hpp>
#include <sstream>

#include "app/config_file.h"
#include "rules/base/refusal.h"
#include "rules/base/text.h"

namespace fafnir {
namespace {

namespace po = boost::program_options;

po::options_description describe(const std::vector<OptionGroup>& groups) {
  constexpr unsigned width = 100;
  po::options_description all(width);
  for (const OptionGroup& group : groups) {
    po::options_description described(group.title, width);
    for (const auto& [name, value_name, text] : group.options) {
      if (value_name.empty()) {
        described.add_options()(name.c_str(), text.c_str());
      } else {
        described.add_options()(name.c_str(), po::value<std::string>()->value_name(value_name),
                                text.c_str());
      }
    }
    if (!group.options.empty()) all.add(described);
  }
  return all;
}

std::vector<po::option> parse(const std::vector<std::string>& arguments,
                              const po::options_description& described) {
  // No abbreviations, which a new option would break; no short options, so that -5 is a number.
  constexpr int style = po::command_line_style::allow_long |
                        po::command_line_style::long_allow_adjacent |
                        po::command_line_style::long_allow_next;
  try {
    return po::command_line_parser(arguments).options(described).style(style).run().options;
  } catch (const po::error& error) {
    throw Refusal(error.what());
  }
}

bool is_on(const Setting& setting) {
  const std::string value = lower_case(setting.value);
  if (value.empty() || value == "true" || value == "yes" || value == "on" || value == "1")
    return true;
  if (value == "false" || value == "no" || value == "off" || value == "0") return false;
  throw Refusal(setting.place + ": " + setting.name + " must be true or false");
}

/// The command line has the last word.
void add_settings(const std::vector<Setting>& settings, const po::options_description& described,
                  std::map<std::string, std::string>& values) {
  for (const Setting& setting : settings) {
    const po::option_description* option = described.find_nothrow(setting.name, false);
    if (option == nullptr || setting.name == "config") {
      throw Refusal(setting.place + ": unknown option " + quote(setting.name));
    }
    const bool is_switch = option->semantic()->max_tokens() == 0;
    if (!is_switch || is_on(setting)) values.emplace(setting.name, is_switch ? "" : setting.value);
  }
}

}  // namespace

CommandLine::CommandLine(const std::vector<std::string>& arguments,
                         std::vector<OptionGroup> groups) {
  groups.push_back({"General",
                    {{"config", "FILE", "read options from lines of name = value"},
                     {"help", "", "show this help"},
                     {"version", "", "show the version and the instruction set in use"}}});
  const po::options_description described = describe(groups);
  for (const po::option& option : parse(arguments, described)) {
    const std::string given = option.value.empty() ? "" : option.value.front();
    if (option.string_key.empty()) {
      words_.push_back(given);
    } else {
      values_[option.string_key] = given;
    }
  }
  if (const auto path = value("config")) {
    const std::vector<Setting> settings = read_config_file(*path);
    for (const Setting& setting : settings) {
      if (!has(setting.name)) places_[setting.name] = setting.place;
    }
    add_settings(settings, described, values_);
  }
  if (has("help")) help_ = (std::ostringstream() << described).str();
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
