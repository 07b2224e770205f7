#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

namespace tickproof {

/// Where a user wrote something: a file and line, or a label such as "--set seed=2".
struct Place {
  std::shared_ptr<const std::string> file;
  int line = 0;  // From 1; 0 when the place is a whole file or a label.
  int column = 0;

  static Place named(std::string label, int line = 0);
  [[nodiscard]] std::string text() const;
};

/// Bad input or usage: exit status 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  InputError(const Place& place, std::string_view cause);
};

/// The machine failed, as when a disk is full: exit status 3.
class SystemError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A parameter that cannot be used. Whoever knows where `key` was written makes it an InputError.
class FieldError : public std::runtime_error {
 public:
  FieldError(std::string_view key, std::string_view cause)
      : std::runtime_error(std::string(cause)), key(key) {}
  std::string key;
};

/// Throws a FieldError unless `holds`. `cause` reads on from the key: "must not be above max".
inline void require(bool holds, std::string_view key, std::string_view cause) {
  if (!holds) throw FieldError(key, cause);
}

}  // namespace tickproof
