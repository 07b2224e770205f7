// Parameters are declared once, by binding each to its member:
//
//   void declare(Fields& fields) {
//     fields.add("speed", speed, "units/s", "Top speed on the ground.").at_least(0);
//   }
//
// Reading, overrides, validation, the schema and the reference docs all come from that.
#pragma once

#include "sim/base/codecs.hpp"
#include "sim/base/params.hpp"

namespace tickproof {

class Fields {
 public:
  explicit Fields(Params& params);

  /// `member` is a bool, int, int64, double, string, enum, FilePath, Vec2, Vec3, Value or Params,
  /// or an optional or vector of those.
  template <class T>
  Field& add(std::string_view name, T& member, std::string_view unit, std::string_view doc) {
    return bind(name, &member, codecs::kCodec<T>, unit, doc);
  }

  [[nodiscard]] const Field* find(std::string_view name) const;
  [[nodiscard]] const std::vector<Field>& all() const { return fields_; }
  [[nodiscard]] std::vector<std::string> names() const;

 private:
  Field& bind(std::string_view name, void* member, const Codec& codec, std::string_view unit,
              std::string_view doc);

  std::vector<Field> fields_;
};

}  // namespace tickproof
