#include "sim/record/file_reader.hpp"

#include <array>

#include "sim/base/text.hpp"
#include "sim/record/input_file.hpp"

namespace tickproof {
namespace {

using hdf5::checked;
using hdf5::Handle;

class FileReader final : public Source {
 public:
  explicit FileReader(const std::filesystem::path& path) : file_(path, "result") {
    file_.guarded([&] {
      attributes_ = file_.attributes(file_.root());
      file_.require_version(kFormatVersion);
      for (const std::string& name : hdf5::members_of(file_.root())) open_table(name);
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
    file_.guarded([&] {
      const hid_t dataset = datasets_[table][column].handle;
      const hdf5::Selection selection(dataset, into, first_row, count);
      file_.read(dataset, selection.in_memory, selection.in_file, into, texts);
    });
  }

 private:
  struct Dataset {
    Handle handle;
    std::size_t rows = 0;
  };

  void open_table(const std::string& name) {
    const Handle group(H5Gopen2(file_.root(), name.c_str(), H5P_DEFAULT));
    Table& table = layout_.emplace_back(Table{.name = name});
    std::vector<Dataset>& datasets = datasets_.emplace_back();
    for (const std::string& column_name : hdf5::members_of(group)) {
      Dataset& dataset = datasets.emplace_back();
      dataset.handle = Handle(H5Dopen2(group, column_name.c_str(), H5P_DEFAULT));
      table.columns.push_back(describe(dataset, column_name));
    }
  }

  Column describe(Dataset& dataset, const std::string& name) const {
    constexpr hsize_t kWidest = 1U << 24U;
    const Handle space(H5Dget_space(dataset.handle));
    const int rank = H5Sget_simple_extent_ndims(space);
    if (rank != 1 && rank != 2) throw hdf5::Error(name + " has neither one dimension nor two");
    std::array<hsize_t, 2> shape{0, 1};
    checked(H5Sget_simple_extent_dims(space, shape.data(), nullptr));
    if (shape[1] > kWidest) throw hdf5::Error(name + " is too wide");
    dataset.rows = shape[0];

    const std::vector<std::string> axes =
        split(file_.text_attribute(dataset.handle, hdf5::kAxesAttribute, "tick,actor"), ',');
    return {.name = name,
            .unit = file_.text_attribute(dataset.handle, "units"),
            .values = hdf5::values_for(dataset.handle),
            .row_axis = axes.front(),
            .width_axis = rank == 2 ? axes.back() : "",
            .width = shape[1]};
  }

  hdf5::InputFile file_;
  Value attributes_;
  std::vector<Table> layout_;
  std::vector<std::vector<Dataset>> datasets_;
};

}  // namespace

std::unique_ptr<Source> open_result(const std::filesystem::path& path) {
  return std::make_unique<FileReader>(path);
}

}  // namespace tickproof
