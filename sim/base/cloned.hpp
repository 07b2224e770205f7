#pragma once

#include <memory>
#include <utility>

namespace tickproof {

/// Owns any copyable class derived from `Base`, and copies it whole when copied.
template <class Base>
class Cloned {
 public:
  Cloned() = default;
  Cloned(const Cloned& other)
      : object_(other.object_ ? other.copy_(*other.object_) : nullptr), copy_(other.copy_) {}
  Cloned(Cloned&&) noexcept = default;
  Cloned& operator=(Cloned other) noexcept {
    std::swap(object_, other.object_);
    std::swap(copy_, other.copy_);
    return *this;
  }
  ~Cloned() = default;

  template <class Derived, class... Arguments>
  static Cloned make(Arguments&&... arguments) {
    Cloned made;
    made.object_ = std::make_unique<Derived>(std::forward<Arguments>(arguments)...);
    made.copy_ = [](const Base& from) -> std::unique_ptr<Base> {
      return std::make_unique<Derived>(static_cast<const Derived&>(from));
    };
    return made;
  }

  explicit operator bool() const { return object_ != nullptr; }
  Base& operator*() { return *object_; }
  const Base& operator*() const { return *object_; }
  Base* operator->() { return object_.get(); }
  const Base* operator->() const { return object_.get(); }

 private:
  std::unique_ptr<Base> object_;
  std::unique_ptr<Base> (*copy_)(const Base&) = nullptr;
};

}  // namespace tickproof
