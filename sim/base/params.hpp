#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/cloned.hpp"
#include "sim/base/limits.hpp"
#include "sim/base/value.hpp"
#include "sim/base/vec.hpp"

namespace tickproof {

class Fields;

/// Anything with parameters. The members' initial values are the defaults.
struct Params {
  virtual ~Params() = default;
  virtual void declare(Fields& /*fields*/) {}
  /// Checks what no single field can, with `require`.
  virtual void validate() const {}
};

/// How a parameter changes when the scene is mirrored or moved.
enum class Geometry : std::uint8_t {
  plain,
  point,         ///< A place. Boxes name their two corners `min` and `max`.
  direction,     ///< A vector in the level's axes, such as a velocity.
  yaw,           ///< An angle from +X.
  handed_angle,  ///< An angle or turn rate from an actor's own forward; mirroring negates it.
  stick,         ///< [forward, left]; mirroring negates the second.
};

/// A path as written, and as it can be opened: relative to the file that wrote it.
struct FilePath {
  std::string written;
  std::string resolved;
  Place place;
  [[nodiscard]] bool empty() const { return written.empty(); }
};

/// What a field holds, apart from being optional or a list.
enum class Shape : std::uint8_t { flag, integer, number, text, path, vec2, vec3, table, any };

struct Field;

/// How one C++ type is read from and written to a Value.
struct Codec {
  Shape shape = Shape::any;
  int list_depth = 0;
  void (*read)(const Value& from, void* to, const Field& field) = nullptr;
  Value (*write)(const void* from, const Field& field) = nullptr;  ///< Null for an unset optional.
  Cloned<Params> (*make_table)() = nullptr;  ///< For Shape::table: one with its defaults.
};

/// One parameter, bound to the member that holds it. Its texts must outlive it.
struct Field {
  std::string_view name;
  std::string_view unit;
  std::string_view doc;
  void* member = nullptr;
  const Codec* codec = nullptr;
  double least = -limits::kMagnitude;  ///< Bounds apply to each number of a vector or list.
  double most = limits::kMagnitude;
  bool least_excluded = false;
  bool is_required = false;
  bool is_planar = false;
  Geometry geometry = Geometry::plain;
  std::vector<std::string> choices;

  Field& at_least(double bound);
  Field& above(double bound);
  Field& at_most(double bound);
  Field& between(double low, double high) { return at_least(low).at_most(high); }
  Field& required();
  Field& is(Geometry kind);
  /// For a Vec3 that is written as [x, y].
  Field& planar(bool only_x_and_y);
  /// For text, or for an enum whose values are in this order.
  Field& one_of(std::initializer_list<std::string_view> names);

  void read(const Value& from) const { codec->read(from, member, *this); }
  [[nodiscard]] Value value() const { return codec->write(member, *this); }
};

/// Reads a whole table into `params`, and validates it. Unknown and missing keys are errors.
void read_params(const Value& table, Params& params);

/// Calls `validate`, and reports a failure at its place in `table`.
void validate_params(const Params& params, const Value& table);

/// `read_params` without `validate`, for when overrides may follow. `other_keys` are left to the
/// caller.
void read_fields(const Value& table, Params& params, std::span<const std::string> other_keys = {});

/// Sets what a dotted path such as "combo.0.damage" or "position.x" names.
void set_field(Params& params, std::string_view path, const Value& value);

/// Every field, with defaults resolved.
Value write_params(const Params& params);

/// Rethrows a FieldError as an InputError at the place in `table` where its key was written.
[[noreturn]] void throw_at(const Value& table, const FieldError& error);

}  // namespace tickproof
