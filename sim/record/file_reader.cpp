#include "sim/record/file_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/base/text.hpp"
#include "sim/record/attributes.hpp"

namespace tickproof {
namespace {

using hdf5::checked;
using hdf5::Handle;

class FileReader final : public Source {
 public:
  explicit FileReader(const std::filesystem::path& path) : place_(Place::named(path.string())) {
    hdf5::check_is_hdf5(path);
    guarded([&] {
      file_ = Handle(H5Fopen(path.c_str(), H5F_ACC_RDONLY, hdf5::file_access()));
      attributes_ = hdf5::read_attributes(file_);
      check_version();
      for (const std::string& name : hdf5::members_of(file_)) open_table(name);
    });
  }

  [[nodiscard]] const Value& attributes() const override { return attributes_; }
  [[nodiscard]] const std::vector<Table>& layout() const override { return layout_; }
  [[nodiscard]] std::size_t rows(std::size_t table, std::size_t column) const override {
    return datasets_[table][column].rows;
  }

  void read(std::size_t table, std::size_t column, std::size_t first_row, std::size_t count,
            Column& into, TextPool& texts) const override {
    into.resize(count * into.width);
    if (into.size() == 0) return;
    guarded([&] {
      const hid_t dataset = datasets_[table][column].handle;
      const hdf5::Selection selection(dataset, into, first_row, count);
      const auto read_as = [&](hid_t type, void* data) {
        checked(H5Dread(dataset, type, selection.in_memory, selection.in_file, H5P_DEFAULT, data));
      };
      if (into.is_text()) {
        hdf5::read_texts(Handle(H5Dget_type(dataset)), read_as, into.as<Texts>(), texts);
      } else {
        std::visit([&](auto& items) { read_as(hdf5::number_type(into), items.data()); },
                   into.values);
      }
    });
  }

 private:
  struct Dataset {
    Handle handle;
    std::size_t rows = 0;
  };

  template <class Work>
  void guarded(Work work) const {
    const hdf5::Lock lock;
    try {
      work();
    } catch (const hdf5::Error& error) {
      throw InputError(place_, fmt::format("this result is damaged or cut off ({})", error.what()));
    }
  }

  void check_version() const {
    const Value* found = attributes_.find("format_version");
    if (found == nullptr || !found->is<std::int64_t>()) {
      throw InputError(place_,
                       "this HDF5 file is not a tickproof result: it has no format_version");
    }
    if (found->as<std::int64_t>() > kFormatVersion) {
      throw NewerFormat(place_, fmt::format("its format_version is {}, but this tickproof reads up "
                                            "to {}; upgrade tickproof",
                                            found->text(), kFormatVersion));
    }
  }

  void open_table(const std::string& name) {
    const Handle group(H5Gopen2(file_, name.c_str(), H5P_DEFAULT));
    Table& table = layout_.emplace_back(Table{.name = name});
    std::vector<Dataset>& datasets = datasets_.emplace_back();
    for (const std::string& column_name : hdf5::members_of(group)) {
      Dataset& dataset = datasets.emplace_back();
      dataset.handle = Handle(H5Dopen2(group, column_name.c_str(), H5P_DEFAULT));
      table.columns.push_back(describe(dataset, column_name));
    }
  }

  static Column describe(Dataset& dataset, const std::string& name) {
    constexpr hsize_t kWidest = 1U << 24U;
    const Handle space(H5Dget_space(dataset.handle));
    const int rank = H5Sget_simple_extent_ndims(space);
    if (rank != 1 && rank != 2) throw hdf5::Error(name + " has neither one dimension nor two");
    std::array<hsize_t, 2> shape{0, 1};
    checked(H5Sget_simple_extent_dims(space, shape.data(), nullptr));
    if (shape[1] > kWidest) throw hdf5::Error(name + " is too wide");
    dataset.rows = shape[0];

    const auto text = [&](const char* attribute, const char* otherwise) {
      const Value value = hdf5::read_attribute(dataset.handle, attribute);
      return value.is<std::string>() ? value.as<std::string>() : otherwise;
    };
    const std::vector<std::string> axes = split(text(hdf5::kAxesAttribute, "tick,actor"), ',');
    return {.name = name,
            .unit = text("units", ""),
            .values = hdf5::values_for(Handle(H5Dget_type(dataset.handle))),
            .row_axis = axes.front(),
            .width_axis = rank == 2 ? axes.back() : "",
            .width = shape[1]};
  }

  Place place_;
  Handle file_;
  Value attributes_;
  std::vector<Table> layout_;
  std::vector<std::vector<Dataset>> datasets_;
};

}  // namespace

std::unique_ptr<Source> open_result(const std::filesystem::path& path) {
  return std::make_unique<FileReader>(path);
}

}  // namespace tickproof
