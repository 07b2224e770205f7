#include "sim/run/causes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "sim/base/text.hpp"
#include "sim/scenario/document.hpp"

namespace tickproof {
namespace {

std::string brief(const Value& value) {
  constexpr std::size_t kLongest = 100;
  std::string text = value.text();
  if (text.size() <= kLongest) return text;
  std::size_t end = kLongest;
  while ((static_cast<unsigned char>(text[end]) & 0xc0U) == 0x80U) --end;  // Inside a character.
  return text.substr(0, end) + "...";
}

std::string dotted(const std::string& head, const std::string& key) {
  return head.empty() || key.empty() ? head + key : head + "." + key;
}

bool is_list_of_tables(const Value& value) {
  return value.is<Value::List>() &&
         std::ranges::all_of(value.as<Value::List>(), &Value::is<Value::Map>);
}

std::string name_of(const Value& entry) {
  const Value* name = entry.find("name");
  return name != nullptr && name->is<std::string>() ? name->as<std::string>() : "";
}

/// Where a value is: `key` of the actor or placed thing `owner`, or of the document.
struct Path {
  std::string section;  ///< The owner's: "actor", "water".
  std::string owner;
  std::string key;

  [[nodiscard]] Path operator/(const std::string& more) const {
    return {section, owner, dotted(key, more)};
  }
  /// As an override names it.
  [[nodiscard]] std::string text() const { return dotted(owner, key); }
  /// The same for every owner.
  [[nodiscard]] std::string general() const {
    return section == "actor" && key.find('.') != std::string::npos ? key : dotted(section, key);
  }
};

/// Tells the values that a result's scenario wrote from those that it left to their defaults.
class Written {
 public:
  explicit Written(const Value& attributes)
      : document_(attribute_document(attributes, "written")),
        overrides_(attribute_document(attributes, "overrides")) {
    if (document_.is_null()) return;
    for (const auto& [key, member] : document_.as<Value::Map>()) {
      if (!is_list_of_tables(member)) continue;
      for (const Value& entry : member.as<Value::List>()) {
        if (entry.find("table") != nullptr && key == "actor") tables_.push_back(&entry);
        if (key != "input" && key != "expect") {
          named_.emplace(entry.find("name") != nullptr ? name_of(entry) : key, &entry);
        }
      }
    }
  }

  [[nodiscard]] bool is_default(const Path& path) const {
    if (document_.is_null() || is_overridden(path.text())) return false;
    if (path.owner.empty()) return !has(document_, path.key);
    if (const auto entry = named_.find(path.owner); entry != named_.end()) {
      return !has(*entry->second, path.key);
    }
    // A row of a table gives the actor's own keys, and never those of its mechanics.
    return path.key.find('.') != std::string::npos &&
           std::ranges::none_of(tables_, [&](auto* entry) { return has(*entry, path.key); });
  }

 private:
  static bool has(const Value& table, const std::string& key) {
    const Value* at = &table;
    for (const std::string& part : split(key, '.')) {
      if (at->is<Value::List>()) {
        const std::optional<double> index = parse_number(part);
        if (!index || *index >= static_cast<double>(at->as<Value::List>().size())) return false;
        at = &at->as<Value::List>()[static_cast<std::size_t>(std::max(*index, 0.0))];
      } else if (at = at->find(part); at == nullptr) {
        return false;
      }
    }
    return true;
  }

  [[nodiscard]] bool is_overridden(const std::string& path) const {
    return !overrides_.is_null() &&
           std::ranges::any_of(overrides_.as<Value::Map>(), [&](const auto& change) {
             return matches_glob(change.first, path) || matches_glob(change.first + ".*", path) ||
                    change.first.starts_with(path + ".");
           });
  }

  Value document_, overrides_;
  std::map<std::string, const Value*> named_;
  std::vector<const Value*> tables_;
};

class CauseFinder {
 public:
  CauseFinder(const Value& attributes, const Value& reference)
      : written_now_(attributes), written_before_(reference) {}

  void compare_scenarios(const Value& now, const Value& was) {
    for_each_key(now, was, [&](const std::string& key, const Value* ours, const Value* theirs) {
      // These judge or describe a run, and change nothing in it.
      if (key != "description" && key != "expect" && key != "tolerance") {
        compare(Path{.key = key}, ours, theirs);
      }
    });
  }

  void compare_files(const Value& now, const Value& was) {
    if (now.is_null() || was.is_null()) return;
    for_each_key(now, was, [&](const std::string& file, const Value* ours, const Value* theirs) {
      if (ours == nullptr || theirs == nullptr || *ours == *theirs) return;  // Or its key changed.
      const std::string text = "changed file: " + file;
      files_.push_back({.text = text, .theme = text});
    });
  }

  std::vector<Cause> causes() {
    for (std::size_t i = 0; i < causes_.size(); ++i) {
      if (owners_[i] > 1) causes_[i].text += fmt::format(" (and {} more alike)", owners_[i] - 1);
    }
    causes_.insert(causes_.begin(), files_.begin(), files_.end());
    std::ranges::stable_partition(causes_, &Cause::explains);
    return causes_;
  }

 private:
  using Visit = std::function<void(const std::string& key, const Value* now, const Value* was)>;

  static void for_each_key(const Value& now, const Value& was, const Visit& visit) {
    for (const auto& [key, member] : now.as<Value::Map>()) visit(key, &member, was.find(key));
    for (const auto& [key, member] : was.as<Value::Map>()) {
      if (now.find(key) == nullptr) visit(key, nullptr, &member);
    }
  }

  /// Either may be missing.
  void compare(const Path& path, const Value* now, const Value* was) {
    static const Value kNoEntries = Value::List();
    const Value& ours = now != nullptr ? *now : kNoEntries;
    const Value& theirs = was != nullptr ? *was : kNoEntries;
    if (ours == theirs) return;
    if (is_list_of_tables(ours) && is_list_of_tables(theirs)) {
      compare_entries(path, ours.as<Value::List>(), theirs.as<Value::List>());
    } else if (now == nullptr || was == nullptr) {
      one_sided(path, now != nullptr ? ours : theirs, now != nullptr);
    } else if (ours.is<Value::Map>() && theirs.is<Value::Map>()) {
      for_each_key(ours, theirs, [&](const std::string& key, const Value* a, const Value* b) {
        compare(path / key, a, b);
      });
    } else {
      changed(path, ours, theirs);
    }
  }

  void compare_entries(const Path& path, const Value::List& now, const Value::List& was) {
    const bool is_named = path.owner.empty() && !name_of((now.empty() ? was : now)[0]).empty();
    if (is_named) {
      compare_by_name(path.key, now, was);
      return;
    }
    // Equal entries cancel wherever they are, so that an insertion does not renumber the rest.
    const std::vector<std::size_t> ours = lacking_in(was, now);
    const std::vector<std::size_t> theirs = lacking_in(now, was);
    const auto at = [&](std::size_t index) { return path / std::to_string(index); };
    if (ours.size() == theirs.size()) {
      if (ours.empty()) reordered(path.text());
      for (std::size_t i = 0; i < ours.size(); ++i)
        compare(at(ours[i]), &now[ours[i]], &was[theirs[i]]);
      return;
    }
    for (const std::size_t i : ours) one_sided(at(i), now[i], true);
    for (const std::size_t i : theirs) one_sided(at(i), was[i], false);
  }

  /// The positions in `entries` of those that `other` lacks.
  static std::vector<std::size_t> lacking_in(const Value::List& other, const Value::List& entries) {
    std::multiset<std::string> texts;
    for (const Value& entry : other) texts.insert(entry.text());
    std::vector<std::size_t> positions;
    for (std::size_t i = 0; i < entries.size(); ++i) {
      if (!texts.extract(entries[i].text())) positions.push_back(i);
    }
    return positions;
  }

  void compare_by_name(const std::string& section, const Value::List& now, const Value::List& was) {
    std::map<std::string, const Value*> unmatched;
    for (const Value& entry : was) unmatched.emplace(name_of(entry), &entry);
    const Value* previous = nullptr;
    for (const Value& entry : now) {
      const std::string name = name_of(entry);
      if (const auto twin = unmatched.extract(name)) {
        if (previous != nullptr && twin.mapped() < previous) reordered(section);
        previous = twin.mapped();
        compare({section, name, ""}, &entry, twin.mapped());
      } else {
        add({fmt::format("added: {} {}", section, name), "added: " + section});
      }
    }
    for (const auto& [name, entry] : unmatched) {
      add({fmt::format("removed: {} {}", section, name), "removed: " + section});
    }
  }

  void reordered(const std::string& list) {
    const std::string text = fmt::format("changed: the order of the {} entries", list);
    if (!by_theme_.contains(text)) add({text, text});
  }

  void one_sided(const Path& path, const Value& value, bool is_new) {
    const bool is_default = (is_new ? written_now_ : written_before_).is_default(path);
    const std::string verb =
        is_default ? (is_new ? "new default" : "former default") : (is_new ? "added" : "removed");
    add({.text = fmt::format("{}: {} = {}", verb, path.text(), brief(value)),
         .theme = fmt::format("{}: {} = {}", verb, path.general(), brief(value)),
         .explains = !is_default});
  }

  void changed(const Path& path, const Value& now, const Value& was) {
    const bool is_default = written_now_.is_default(path);
    const bool default_changed = is_default && written_before_.is_default(path);
    const auto line = [&](const std::string& name) {
      return fmt::format("changed{}: {} is {}{}, was {}", default_changed ? " default" : "", name,
                         brief(now), is_default && !default_changed ? " (the default)" : "",
                         brief(was));
    };
    add({line(path.text()), line(path.general())});
  }

  /// The same change to many owners is told once.
  void add(Cause cause) {
    const auto [first, is_new] = by_theme_.emplace(cause.theme, causes_.size());
    if (is_new) {
      causes_.push_back(std::move(cause));
      owners_.push_back(0);
    }
    ++owners_[first->second];
  }

  Written written_now_, written_before_;
  std::vector<Cause> files_, causes_;
  std::vector<std::size_t> owners_;  // For each of causes_.
  std::map<std::string, std::size_t> by_theme_;
};

}  // namespace

std::optional<std::vector<Cause>> find_causes(const Value& attributes, const Value& reference) {
  const Value now = attribute_document(attributes, "scenario");
  const Value was = attribute_document(reference, "scenario");
  if (now.is_null() || was.is_null()) return std::nullopt;
  CauseFinder finder(attributes, reference);
  finder.compare_scenarios(now, was);
  finder.compare_files(attribute_document(attributes, "digests"),
                       attribute_document(reference, "digests"));
  std::vector<Cause> causes = finder.causes();
  const Value* version = attributes.find("tickproof_version");
  const Value* former = reference.find("tickproof_version");
  if (version != nullptr && former != nullptr && *version != *former) {
    const std::string text =
        fmt::format("tickproof is {}, was {}", version->text(), former->text());
    causes.push_back({.text = text, .theme = text, .explains = false});
  }
  return causes;
}

}  // namespace tickproof
