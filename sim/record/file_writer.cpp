#include "sim/record/file_writer.hpp"

#include <algorithm>
#include <array>

#include "sim/record/output_file.hpp"

namespace tickproof {
namespace {

using hdf5::checked;
using hdf5::creation_list;
using hdf5::Handle;

constexpr std::size_t kChunkBytes = std::size_t{1} << 18U;

/// One column's dataset. It is written in whole chunks, so its bytes do not depend on the blocks.
class DatasetWriter {
 public:
  DatasetWriter(hid_t group, const Column& layout, Compression compression, bool fixed_text)
      : group_(group),
        waiting_(layout.layout()),
        compression_(compression),
        fixed_text_(fixed_text) {}

  void add(const Column& rows, const TextPool& texts) {
    waiting_.width = rows.width;
    waiting_.append(rows, 0, rows.size());
    if (!fixed_text_ && waiting_.rows() > chunk_rows()) flush(texts, false);
  }

  hid_t finish(const TextPool& texts) {
    flush(texts, true);
    return dataset_;
  }

  [[nodiscard]] const Column& column() const { return waiting_; }

 private:
  [[nodiscard]] std::size_t chunk_rows() const {
    return std::max<std::size_t>(1, kChunkBytes / 8 / std::max<std::size_t>(1, waiting_.width));
  }

  void flush(const TextPool& texts, bool is_last) {
    const hdf5::Lock lock;
    if (!dataset_.is_open()) create(texts, is_last);
    const std::size_t rows = waiting_.rows() - (is_last ? 0 : waiting_.rows() % chunk_rows());
    const std::array<hsize_t, 2> shape{written_ + rows, waiting_.width};
    if (growing_) checked(H5Dset_extent(dataset_, shape.data()));
    for (std::size_t first = 0; first < rows; first += chunk_rows()) {
      write_rows(first, std::min(chunk_rows(), rows - first), texts);
    }
    written_ += rows;
    const auto cells = static_cast<std::ptrdiff_t>(rows * waiting_.width);
    std::visit([=](auto& items) { items.erase(items.begin(), items.begin() + cells); },
               waiting_.values);
  }

  void create(const TextPool& texts, bool is_complete) {
    growing_ = !is_complete;
    type_ = waiting_.is_text() ? hdf5::text_type(fixed_text_ ? longest(texts) : H5T_VARIABLE)
                               : Handle(H5Tcopy(hdf5::number_type(waiting_)));
    const int rank = waiting_.is_matrix() ? 2 : 1;
    const std::array<hsize_t, 2> shape{growing_ ? 0 : waiting_.rows(), waiting_.width};
    const std::array<hsize_t, 2> most{growing_ ? H5S_UNLIMITED : shape[0], shape[1]};
    const bool is_variable = waiting_.is_text() && !fixed_text_;
    const bool deflates =
        compression_ == Compression::deflate && waiting_.size() > 0 && !is_variable;
    const Handle creation = creation_list(H5P_DATASET_CREATE);
    if (growing_ || deflates) {
      const std::array<hsize_t, 2> chunk{std::min(chunk_rows(), waiting_.rows()), waiting_.width};
      checked(H5Pset_chunk(creation, rank, chunk.data()));
    }
    if (!is_variable) checked(H5Pset_fill_time(creation, H5D_FILL_TIME_NEVER));
    if (deflates) {
      checked(H5Pset_shuffle(creation));
      checked(H5Pset_deflate(creation, 4));
    }
    const Handle space(H5Screate_simple(rank, shape.data(), most.data()));
    dataset_ = Handle(H5Dcreate2(group_, waiting_.name.c_str(), type_, space, H5P_DEFAULT, creation,
                                 H5P_DEFAULT));
    if (!waiting_.unit.empty()) hdf5::write_attribute(dataset_, "units", waiting_.unit);
    if (waiting_.row_axis != "tick" || (rank == 2 && waiting_.width_axis != "actor")) {
      const std::string second = rank == 2 ? "," + waiting_.width_axis : "";
      hdf5::write_attribute(dataset_, hdf5::kAxesAttribute, waiting_.row_axis + second);
    }
  }

  [[nodiscard]] std::size_t longest(const TextPool& texts) const {
    std::size_t bytes = 1;
    for (const TextId id : waiting_.as<Texts>()) bytes = std::max(bytes, texts[id].size());
    return bytes;
  }

  void write_rows(std::size_t first, std::size_t count, const TextPool& texts) const {
    if (waiting_.width == 0) return;
    const hdf5::Selection selection(dataset_, waiting_, written_ + first, count);
    const auto write = [&](const void* data) {
      checked(H5Dwrite(dataset_, type_, selection.in_memory, selection.in_file, H5P_DEFAULT, data));
    };
    const std::size_t start = first * waiting_.width;
    if (!waiting_.is_text()) {
      std::visit([&](const auto& items) { write(&items[start]); }, waiting_.values);
      return;
    }
    const auto ids = std::span(waiting_.as<Texts>()).subspan(start, count * waiting_.width);
    if (fixed_text_) {
      const std::size_t bytes = H5Tget_size(type_);
      std::string padded(ids.size() * bytes, '\0');
      for (std::size_t i = 0; i < ids.size(); ++i) texts[ids[i]].copy(&padded[i * bytes], bytes);
      write(padded.data());
    } else {
      std::vector<const char*> pointers;
      for (const TextId id : ids) pointers.push_back(texts[id].c_str());
      write(static_cast<const void*>(pointers.data()));
    }
  }

  hid_t group_;
  Column waiting_;
  Compression compression_;
  bool fixed_text_;  // Waits for the last row, since the longest text sets the width.
  bool growing_ = false;
  Handle type_;
  Handle dataset_;
  std::size_t written_ = 0;
};

class FileWriter final : public Sink {
 public:
  FileWriter(const std::filesystem::path& destination, Compression compression)
      : file_(destination), compression_(compression) {}

  void begin(const Value& attributes) override {
    file_.guarded([&] {
      const hdf5::Lock lock;
      Value::Map sorted = attributes.as<Value::Map>();
      std::ranges::sort(sorted, {}, &Value::Map::value_type::first);
      for (const auto& [name, value] : sorted)
        hdf5::write_attribute(file_.root(), name.c_str(), value);
    });
  }

  void write(const Block& block) override {
    file_.guarded([&] {
      if (groups_.empty()) create_groups(block);
      texts_.catch_up_with(block.texts);
      for (std::size_t t = 0; t < groups_.size(); ++t) {
        for (std::size_t c = 0; c < groups_[t].datasets.size(); ++c) {
          groups_[t].datasets[c].add(block.tables[t].columns[c], texts_);
        }
      }
    });
  }

  void finish() override {
    file_.guarded([&] {
      const hdf5::Lock lock;
      for (Group& group : groups_) {
        std::vector<hdf5::Labelled> datasets;
        for (DatasetWriter& writer : group.datasets) {
          const Column& column = writer.column();
          datasets.push_back(
              {.name = column.name, .axes = {column.row_axis}, .dataset = writer.finish(texts_)});
          if (column.is_matrix()) datasets.back().axes.push_back(column.width_axis);
        }
        hdf5::attach_scales(group.handle, datasets);
      }
    });
    file_.commit([&] { groups_.clear(); });
  }

 private:
  struct Group {
    Handle handle;
    std::vector<DatasetWriter> datasets;
  };

  void create_groups(const Block& block) {
    const hdf5::Lock lock;
    for (const Table& table : block.tables) {
      Group& group = groups_.emplace_back();
      group.handle = Handle(H5Gcreate2(file_.root(), table.name.c_str(), H5P_DEFAULT,
                                       creation_list(H5P_GROUP_CREATE), H5P_DEFAULT));
      for (const Column& column : table.columns) {
        // Bodies repeat their names on every tick, and only fixed-length text compresses.
        const bool fixed_text = column.is_text() && table.name == "bodies";
        group.datasets.emplace_back(group.handle, column, compression_, fixed_text);
      }
    }
  }

  hdf5::OutputFile file_;
  Compression compression_;
  TextPool texts_;
  std::vector<Group> groups_;
};

}  // namespace

std::unique_ptr<Sink> file_writer(const std::filesystem::path& destination,
                                  Compression compression) {
  return std::make_unique<FileWriter>(destination, compression);
}

}  // namespace tickproof
