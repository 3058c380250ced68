#include "code/geosot.h"

#include <doctest/doctest.h>

#include <bitset>

#include "code/text_code.h"
#include "support.h"

namespace bdg::test {
namespace {

/// The bits of one axis, from the top.
std::string bitsOf(bool negative, Int degrees, Int minutes, Int seconds, Int ticks = 0) {
  return (negative ? "1" : "0") + std::bitset<8>(degrees).to_string() + std::bitset<6>(minutes).to_string() +
         std::bitset<6>(seconds).to_string() + std::bitset<11>(ticks).to_string();
}

std::string interleave(const std::string& lon, const std::string& lat, const std::string& height, size_t digits = 32) {
  std::string code = "GZ";
  for (size_t i = 0; i < digits; ++i) code += "01234567"[std::stoi(std::string{lat[i], lon[i], height[i]}, nullptr, 2)];
  return code;
}

}  // namespace

TEST_CASE("the vectors convert to GeoSOT and back") {
  for (const auto& row : readCsv("vectors.csv")) {
    CAPTURE(row[4]);
    const Cell cell = parseCode(row[4]);
    if (row[12].empty()) {
      CHECK(refusalOf([&] { toGeoSot(cell); }) == "invalid-level");
    } else {
      CHECK(toGeoSot(cell) == row[12]);
      CHECK(parseGeoSot(row[12]) == cell);
    }
  }
}

TEST_CASE("a 3D GeoSOT code interleaves degrees, minutes and seconds, in every octant") {
  Random random(1);
  for (int i = 0; i < 300; ++i) {
    Int3 tick;
    std::array<std::string, 3> bits;
    for (int axis = 0; axis < 3; ++axis) {
      const auto field = [&](Int last) { return random.among({Int{0}, last, random.integer(0, last)}); };
      const bool negative = random.chance(0.5);
      const Int degrees = field(stepOf(0)[axis] / kDegree - 1), minutes = field(59), seconds = field(59);
      const Int ticks = field(2047);
      bits[axis] = bitsOf(negative, degrees, minutes, seconds, ticks);
      tick[axis] = ((degrees * 60 + minutes) * 60 + seconds) * 2048 + ticks;
      if (negative) tick[axis] = -tick[axis] - 1;
    }
    for (int level = 4; const size_t digits : {15, 19, 20, 23, 26, 29, 32}) {
      const Cell cell{floorDiv(tick, stepOf(level)), level, true};
      const std::string code = interleave(bits[0], bits[1], bits[2], digits);
      CHECK(toGeoSot(cell) == code);
      CHECK(parseGeoSot(code) == cell);
      ++level;
    }
  }
}

TEST_CASE("a GeoSOT code may have separators, lower case, and spaces around it") {
  CHECK(parseGeoSot("\u3000g001310322-230230-310312.11\n") == parseGeoSot("G00131032223023031031211"));
  CHECK(parseGeoSot("gz002620644-460460") == parseGeoSot("GZ002620644460460"));
}

TEST_CASE("malformed GeoSOT codes are refused") {
  for (const char* code :
       {"", "G", "GZ", "N50J47534", "G001310322230234", "GZ002620644460468", "G00131032-2230230", "G001310322--230230",
        "G001310322.230230", "G001310322-230230-", "G001310322230230310312110011001100"}) {
    CAPTURE(code);
    CHECK(refusalOf([&] { parseGeoSot(code); }) == "invalid-code");
  }
  CHECK(refusalOf([] { parseGeoSot("G001310322"); }) == "invalid-level");
}

TEST_CASE("GeoSOT codes that name no cell are refused") {
  const auto refusalAt = [](const std::string& lon, const std::string& lat, const std::string& height) {
    return refusalOf([&] { parseGeoSot(interleave(lon, lat, height)); });
  };
  const std::string zero = bitsOf(false, 0, 0, 0);
  CHECK(refusalAt(bitsOf(true, 180, 0, 0), zero, zero) == "invalid-code");
  CHECK(refusalAt(bitsOf(false, 0, 60, 0), zero, zero) == "invalid-code");
  CHECK(refusalAt(zero, bitsOf(false, 0, 0, 60), zero) == "invalid-code");
  CHECK(refusalAt(zero, zero, bitsOf(false, 0, 63, 0)) == "invalid-code");
  CHECK(refusalAt(zero, bitsOf(false, 90, 0, 0), zero) == "invalid-code");
  CHECK(refusalAt(zero, bitsOf(true, 88, 0, 0), zero) == "polar-cap");
}

}  // namespace bdg::test
