#pragma once

#include <array>
#include <cmath>

#include "json/packed_coordinates.h"

namespace bdg {

/// Packs one value of `coordinates` from a parser's events, if that is nothing but lists of positions.
class CoordinateReader {
 public:
  explicit CoordinateReader(PackedCoordinates& out) : out_(out) {}

  [[nodiscard]] bool isReading() const { return depth_ > 0; }

  void startList() {
    if (depth_++ > 0) return;
    shape_ = out_.end();
    isRegular_ = true;
    position_.fill(0);
    numbers_ = 0;
  }

  void number(double value) {
    if (shape_.depth == 0) shape_.depth = depth_;
    if (depth_ != shape_.depth || numbers_ == position_.size()) return spoil();
    position_[numbers_++] = value;
  }

  /// For anything but a list or a number.
  void spoil() { isRegular_ = false; }

  /// Returns whether that was the end of the value, and it has become the last of the shapes.
  bool endList(uint32_t size) {
    const uint32_t above = shape_.depth - depth_;
    if (size == 0 || depth_ > shape_.depth || (above == 0 && numbers_ < 2)) spoil();
    if (isRegular_) close(above, size);
    if (--depth_ > 0) return false;

    if (!isRegular_ || shape_.depth < 2 || shape_.depth > 4) {
      out_.truncate(shape_);
      return false;
    }
    if (shape_.depth == 2) out_.partSizes.push_back(1);
    out_.shapes.push_back(shape_);
    return true;
  }

 private:
  /// Of a list that is so many levels above the positions.
  void close(uint32_t above, uint32_t size) {
    if (above == 1) out_.ringSizes.push_back(size);
    if (above == 2) out_.partSizes.push_back(size);
    if (above > 0) return;
    if (numbers_ == 3) {
      out_.heights.resize(out_.lonLat.size() / 2, NAN);
      out_.heights.push_back(position_[2]);
    }
    out_.lonLat.push_back(position_[0]);
    out_.lonLat.push_back(position_[1]);
    numbers_ = 0;
  }

  PackedCoordinates& out_;
  PackedShape shape_;
  std::array<double, 3> position_{};
  uint32_t depth_ = 0, numbers_ = 0;
  bool isRegular_ = true;
};

}  // namespace bdg
