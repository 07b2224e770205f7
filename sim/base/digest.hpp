#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

struct XXH3_state_s;

namespace tickproof {

/// A running 64-bit hash of content. It tells versions apart; it is not cryptographic.
class Digest {
 public:
  Digest();
  Digest& add_bytes(std::span<const std::byte> bytes);
  /// With its length, so that "ab", "c" differs from "a", "bc".
  Digest& add(std::string_view text);
  Digest& add(double number) { return add_bytes(std::as_bytes(std::span(&number, 1))); }
  [[nodiscard]] std::string hex() const;

 private:
  std::unique_ptr<XXH3_state_s, void (*)(XXH3_state_s*)> state_;
};

std::uint64_t hash_text(std::string_view text, std::uint64_t seed);

}  // namespace tickproof
