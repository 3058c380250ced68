#pragma once

#include <cstring>
#include <memory>
#include <span>

#include "base/bytes.h"
#include "polygon/plane.h"

namespace bdg {

/// Points in as few bytes as hold them exactly. Files give degrees with a few decimals, so most points are a small
/// whole number of decimal steps from an origin, which the owner keeps.
class PackedPoints {
 public:
  /// The coarsest step, and the fewest bytes, that suit all the points that it has been shown.
  class Layout {
   public:
    explicit Layout(const Point& origin) : origin_(origin) {}
    void admit(std::span<const Point> points);

   private:
    friend class PackedPoints;

    Point origin_;
    Int least_ = 0, most_ = 0;
    uint8_t step_ = 0;
  };

  PackedPoints() = default;
  /// They have yet to be `set`.
  PackedPoints(size_t size, const Layout& layout);
  PackedPoints(std::span<const Point> points, const Point& origin);

  void set(size_t first, std::span<const Point> points, const Point& origin);

  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] const void* data() const { return bytes_.get(); }

  [[nodiscard, gnu::pure]] Point at(size_t index, const Point& origin) const;
  /// Fills `into`, and returns it.
  std::span<const Point> unpack(size_t first, const Point& origin, std::span<Point> into) const;

  /// Calls `visit(offsets, step)`, with x and y of each point as numbers of steps from the origin.
  auto withOffsets(auto&& visit) const {
    if (width_ == sizeof(uint16_t)) return visit(reinterpret_cast<uint16_t*>(bytes_.get()), kSteps[step_]);
    if (width_ == sizeof(uint32_t)) return visit(reinterpret_cast<uint32_t*>(bytes_.get()), kSteps[step_]);
    return visit(reinterpret_cast<Int*>(bytes_.get()), kSteps[step_]);
  }

  void write(ByteWriter& out) const;
  static PackedPoints read(ByteReader& in);

 private:
  /// In units: from five decimals of a degree to nine, and then one unit.
  static constexpr std::array<Int, 6> kSteps{11'520'000, 1'152'000, 115'200, 11'520, 1'152, 1};

  PackedPoints(uint32_t size, uint32_t step, uint32_t width);
  [[nodiscard]] std::span<std::byte> bytes() const { return {bytes_.get(), size_t{2} * size_ * width_}; }

  std::unique_ptr<std::byte[]> bytes_;  // NOLINT(modernize-avoid-c-arrays): a vector is three times the size.
  uint32_t size_ : 25 = 0, step_ : 3 = 0, width_ : 4 = 0;
};

}  // namespace bdg
