#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "sim/base/fields.hpp"
#include "sim/scenario/document.hpp"

namespace tickproof {
namespace {

namespace fs = std::filesystem;

void merge_tables(Value& base, Value child) {
  if (!base.is<Value::Map>() || !child.is<Value::Map>()) {
    base = std::move(child);
    return;
  }
  base.place = child.place;
  for (auto& [key, member] : child.as<Value::Map>()) {
    Value* existing = base.find(key);
    merge_tables(existing != nullptr ? *existing : base.set(key, {}), std::move(member));
  }
}

/// What makes an entry of the child the same as one of the base: its name, or its table of actors.
std::string identity(const Value& entry) {
  for (const char* key : {"name", "table"}) {
    if (const Value* value = entry.find(key)) return key + value->text();
  }
  return {};
}

void merge_entries(Value::List& base, Value::List child, bool by_name) {
  std::map<std::string, std::size_t> unmerged;
  for (std::size_t i = 0; by_name && i < base.size(); ++i) unmerged.emplace(identity(base[i]), i);
  unmerged.erase("");
  for (Value& entry : child) {
    // Each entry merges once, so a name given twice in the child is still found to be a duplicate.
    if (const auto same = unmerged.extract(identity(entry))) {
      merge_tables(base[same.mapped()], std::move(entry));
    } else {
      base.push_back(std::move(entry));
    }
  }
}

Value merged(Value base, Value child) {
  base.place = child.place;
  for (auto& [key, member] : child.as<Value::Map>()) {
    if (key == "extends") continue;
    Value* existing = base.find(key);
    if (existing != nullptr && existing->is<Value::List>() && member.is<Value::List>()) {
      merge_entries(existing->as<Value::List>(), std::move(member.as<Value::List>()),
                    key != "input" && key != "expect");
    } else {
      merge_tables(existing != nullptr ? *existing : base.set(key, {}), std::move(member));
    }
  }
  return base;
}

Value resolve(std::string_view text, const std::string& file, Assets& assets,
              std::vector<fs::path>& chain) {
  Value document = parse_toml(text, file);
  const Value* extends = document.find("extends");
  if (extends == nullptr) return document;
  FilePath base;
  codecs::read(*extends, base, Field{.name = "extends"});
  std::error_code ignored;  // Reading the file reports any trouble with its path.
  chain.push_back(fs::weakly_canonical(file, ignored));
  if (std::ranges::count(chain, fs::weakly_canonical(base.resolved, ignored)) > 0) {
    throw InputError(
        extends->place,
        fmt::format("'extends' makes a cycle: {} extends this file, or is it", base.written));
  }
  if (std::ssize(chain) > limits::kNesting) {
    throw InputError(extends->place,
                     fmt::format("'extends' goes past the limit of {} files", limits::kNesting));
  }
  Value inherited =
      resolve(assets.read(base, limits::kScenarioBytes), base.resolved, assets, chain);
  return merged(std::move(inherited), std::move(document));
}

}  // namespace

Value resolve_extends(std::string_view text, const std::string& file, Assets& assets) {
  std::vector<fs::path> chain;
  return resolve(text, file, assets, chain);
}

}  // namespace tickproof
