#include <fmt/core.h>

#include <algorithm>

#include "cli/commands/all.hpp"
#include "sim/base/text.hpp"
#include "sim/report/json.hpp"
#include "sim/scenario/reference.hpp"
#include "sim/scenario/schema.hpp"

namespace tickproof::cli {
namespace {

const std::string& text_at(const Value& table, const char* key) {
  return table.find(key)->as<std::string>();
}

const Value::List& list_at(const Value& table, const char* key) {
  return table.find(key)->as<Value::List>();
}

std::string words_at(const Value& table, const char* key) {
  std::vector<std::string> words;
  for (const Value& word : list_at(table, key)) words.push_back(word.as<std::string>());
  return joined(words, ", ");
}

std::string line(const std::string& head, const std::string& doc) {
  return fmt::format("  {:<36}  {}\n", head, doc);
}

std::string parameter_lines(const Value& owner, std::string_view indent) {
  std::string text;
  for (const Value& parameter : list_at(owner, "parameters")) {
    const Value& fallback = *parameter.find("default");
    const std::string head =
        fallback.is_null() ? ": " + text_at(parameter, "type") : " = " + fallback.text();
    std::vector<std::string> facts{*parameter.find("required") == true ? "required" : "",
                                   text_at(parameter, "unit"), text_at(parameter, "range")};
    std::erase(facts, "");
    text +=
        line(fmt::format("{}{}{}", indent, text_at(parameter, "name"), head),
             text_at(parameter, "doc") + (facts.empty() ? "" : " (" + joined(facts, "; ") + ")"));
  }
  return text;
}

std::string entry_text(const Value& entry) {
  std::string text = fmt::format("{}  {}\n", text_at(entry, "heading"), text_at(entry, "doc"));
  text += parameter_lines(entry, "");
  for (const char* key : {"needs", "controls"}) {
    if (!list_at(entry, key).empty()) text += line(key, words_at(entry, key));
  }
  for (const Value& press : list_at(entry, "presses")) {
    text += line("press " + text_at(press, "name"), text_at(press, "doc"));
    text += parameter_lines(press, "  ");
  }
  for (const Value& event : list_at(entry, "events")) {
    const std::string details = words_at(event, "details");
    text += line("event " + text_at(event, "kind"),
                 text_at(event, "doc") + (details.empty() ? "" : " (" + details + ")"));
  }
  for (const Value& column : list_at(entry, "columns")) {
    text += line("column " + text_at(column, "path"), text_at(column, "doc"));
  }
  return text;
}

/// Those of `entries` that have this key or family.
Value::List entries_named(const Value::List& entries, const std::string& name) {
  Value::List found;
  std::vector<std::string> keys;
  for (const Value& entry : entries) {
    const std::string& key = keys.emplace_back(text_at(entry, "key"));
    if (key == name || key.ends_with('.' + name) || text_at(entry, "family") == name) {
      found.push_back(entry);
    }
  }
  if (!found.empty()) return found;
  throw InputError(fmt::format("unknown mechanic '{}'{}", name, suggestion(name, keys)));
}

class Mechanics final : public Command {
 public:
  std::vector<Argument> arguments() override {
    return {{"NAME", &names_, "Only these mechanics, families or tables, such as walk or input"}};
  }

  Outcome run(const Context& context) override {
    const Value all = reference(*context.registry);
    Value::List chosen = names_.empty() ? all.as<Value::List>() : Value::List();
    for (const std::string& name : names_) {
      std::ranges::move(entries_named(all.as<Value::List>(), name), std::back_inserter(chosen));
    }
    std::vector<std::string> texts(chosen.size());
    std::ranges::transform(chosen, texts.begin(), entry_text);
    return {.text = joined(texts, "\n"), .report = Value::Map{{"tables", chosen}}};
  }

 private:
  std::vector<std::string> names_;
};

class Schema final : public Command {
 public:
  std::vector<Argument> arguments() override { return {}; }

  Outcome run(const Context& context) override {
    const Value schema = json_schema(*context.registry);
    return {.text = json_text(schema) + '\n', .report = schema};
  }
};

}  // namespace

CommandType mechanics_command() {
  return {"mechanics", "List each mechanic's parameters, presses and events",
          std::make_unique<Mechanics>()};
}

CommandType schema_command() {
  return {"schema", "Print the JSON schema of scenario files, for editors",
          std::make_unique<Schema>()};
}

}  // namespace tickproof::cli
