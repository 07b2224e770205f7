#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tickproof {

std::string_view trimmed(std::string_view text);

/// ASCII only, so the locale cannot matter.
std::string lower_case(std::string_view text);

std::vector<std::string> split(std::string_view text, char separator);
std::string joined(std::span<const std::string> parts, std::string_view separator);

/// "1 actor", "2 actors".
std::string counted(std::size_t count, std::string_view noun);

bool is_utf8(std::string_view text);

/// The whole text as a finite, correctly rounded number, in any locale.
std::optional<double> parse_number(std::string_view text);

/// `*` stands for any run of characters and `?` for one byte.
bool matches_glob(std::string_view pattern, std::string_view text);

/// The end of a message about an unknown name: "; did you mean 'width'?", or the choices.
std::string suggestion(std::string_view unknown, std::span<const std::string> known);

}  // namespace tickproof
