#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "sim/base/error.hpp"

namespace tickproof {

/// A piece of a document (a scenario, an override, a JSON report), and where it was written.
class Value {
 public:
  using List = std::vector<Value>;
  using Map = std::vector<std::pair<std::string, Value>>;  // In written order.
  using Data = std::variant<std::monostate, bool, std::int64_t, double, std::string, List, Map>;

  Value();
  Value(const Value& other);
  Value(Value&& other) noexcept;
  Value& operator=(const Value& other);
  Value& operator=(Value&& other) noexcept;
  ~Value();

  // Implicit, so that documents can be written as nested braces.
  Value(bool flag);
  Value(std::int64_t integer);
  Value(int integer) : Value(std::int64_t{integer}) {}
  Value(std::size_t count) : Value(static_cast<std::int64_t>(count)) {}
  Value(double number);
  Value(std::string text);
  Value(std::string_view text) : Value(std::string(text)) {}
  Value(const char* text) : Value(std::string(text)) {}
  Value(List list);
  Value(Map map);

  template <class T>
  [[nodiscard]] bool is() const {
    return std::holds_alternative<T>(data);
  }
  template <class T>
  [[nodiscard]] const T& as() const {
    return std::get<T>(data);
  }
  template <class T>
  T& as() {
    return std::get<T>(data);
  }
  [[nodiscard]] bool is_null() const { return is<std::monostate>(); }
  [[nodiscard]] bool is_number() const { return is<double>() || is<std::int64_t>(); }
  [[nodiscard]] double number() const;

  /// Null when this is not a map or lacks the key.
  [[nodiscard]] const Value* find(std::string_view key) const;
  Value* find(std::string_view key);
  /// Adds or replaces a key; a null value becomes a map first.
  Value& set(std::string_view key, Value value);
  /// Where `key` was written, or else where this value was.
  [[nodiscard]] const Place& place_of(std::string_view key) const;
  /// Gives this value, and all inside it, one place.
  Value& written_at(const Place& where);

  /// On one line, in TOML's syntax, with numbers that read back to the same bits.
  [[nodiscard]] std::string text() const;
  /// "a number", "a table" and so on, for messages.
  [[nodiscard]] std::string_view type_name() const;

  /// Places do not count, and 1 equals 1.0.
  bool operator==(const Value& other) const;

  Data data;
  Place place;
};

/// A map as a TOML document.
std::string toml_document(const Value& map);

}  // namespace tickproof
