#pragma once

#include "sim/base/assets.hpp"

namespace tickproof {

/// A TOML document, each value with its place in `file`.
Value parse_toml(std::string_view text, const std::string& file);

/// One value typed on a command line: TOML, or else bare text.
Value parse_value(std::string_view text);

/// The scenario in `text`, on top of the files that it `extends`.
Value resolve_extends(std::string_view text, const std::string& file, Assets& assets);

/// A result's root attribute that holds a TOML document. Null if it is missing or cannot be read.
Value attribute_document(const Value& attributes, const std::string& name);

}  // namespace tickproof
