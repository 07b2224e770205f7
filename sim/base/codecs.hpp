// The C++ types that a parameter may have, and how each is read and written.
#pragma once

#include <optional>
#include <type_traits>

#include "sim/base/params.hpp"

namespace tickproof::codecs {

void read(const Value& from, bool& to, const Field& field);
void read(const Value& from, int& to, const Field& field);
void read(const Value& from, std::int64_t& to, const Field& field);
void read(const Value& from, double& to, const Field& field);
void read(const Value& from, std::string& to, const Field& field);
void read(const Value& from, FilePath& to, const Field& field);
void read(const Value& from, Vec2& to, const Field& field);
void read(const Value& from, Vec3& to, const Field& field);
void read(const Value& from, Value& to, const Field& field);
void read(const Value& from, Params& to, const Field& field);
std::size_t read_choice(const Value& from, const Field& field);
const Value::List& read_list(const Value& from, const Field& field);

Value write(const FilePath& from, const Field& field);
Value write(const Vec2& from, const Field& field);
Value write(const Vec3& from, const Field& field);

template <class T>
constexpr Shape shape_of() {
  if (std::is_same_v<T, bool>) return Shape::flag;
  if (std::is_integral_v<T>) return Shape::integer;
  if (std::is_same_v<T, double>) return Shape::number;
  if (std::is_same_v<T, std::string> || std::is_enum_v<T>) return Shape::text;
  if (std::is_same_v<T, FilePath>) return Shape::path;
  if (std::is_same_v<T, Vec2>) return Shape::vec2;
  if (std::is_same_v<T, Vec3>) return Shape::vec3;
  return std::is_base_of_v<Params, T> ? Shape::table : Shape::any;
}

template <class T>
struct Of {
  using Item = T;
  static constexpr int kDepth = 0;

  static void read_into(const Value& from, T& to, const Field& field) {
    if constexpr (std::is_enum_v<T>) {
      to = static_cast<T>(read_choice(from, field));
    } else {
      read(from, to, field);
    }
  }
  static Value written(const T& from, const Field& field) {
    if constexpr (std::is_enum_v<T>) {
      return field.choices.at(static_cast<std::size_t>(from));
    } else if constexpr (std::is_base_of_v<Params, T>) {
      return write_params(from);
    } else if constexpr (std::is_constructible_v<Value, T>) {
      return from;
    } else {
      return write(from, field);
    }
  }
};

template <class T>
struct Of<std::optional<T>> {
  using Item = Of<T>::Item;
  static constexpr int kDepth = Of<T>::kDepth;

  static void read_into(const Value& from, std::optional<T>& to, const Field& field) {
    Of<T>::read_into(from, to.emplace(), field);
  }
  static Value written(const std::optional<T>& from, const Field& field) {
    return from ? Of<T>::written(*from, field) : Value();
  }
};

template <class T>
struct Of<std::vector<T>> {
  using Item = Of<T>::Item;
  static constexpr int kDepth = Of<T>::kDepth + 1;

  static void read_into(const Value& from, std::vector<T>& to, const Field& field) {
    to.clear();
    for (const Value& item : read_list(from, field)) {
      Of<T>::read_into(item, to.emplace_back(), field);
    }
  }
  static Value written(const std::vector<T>& from, const Field& field) {
    Value::List list;
    list.reserve(from.size());
    for (const T& item : from) list.push_back(Of<T>::written(item, field));
    return list;
  }
};

template <class T>
Cloned<Params> make_table() {
  if constexpr (std::is_base_of_v<Params, T>) {
    return Cloned<Params>::make<T>();
  } else {
    return {};
  }
}

template <class T>
inline constexpr Codec kCodec{
    .shape = shape_of<typename Of<T>::Item>(),
    .list_depth = Of<T>::kDepth,
    .read = [](const Value& from, void* to,
               const Field& field) { Of<T>::read_into(from, *static_cast<T*>(to), field); },
    .write = [](const void* from,
                const Field& field) { return Of<T>::written(*static_cast<const T*>(from), field); },
    .make_table = &make_table<typename Of<T>::Item>,
};

}  // namespace tickproof::codecs
