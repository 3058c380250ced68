#include "code/annex_c.h"

#include <doctest/doctest.h>

#include "code/text_code.h"
#include "support.h"

namespace bdg::test {
namespace {

/// The level-10 code beside 0°, 0°, from the bit fields of formulas C.14 and C.15.
std::string byBitFields(Int ticks) {
  const Int magnitude = std::abs(ticks);
  const auto field = [&](int shift, int bits) { return "0123456789ABCDEF"[magnitude >> shift & ((1 << bits) - 1)]; };
  const std::string layer = std::to_string(100 + (magnitude >> 25)).substr(1);
  return (ticks < 0 ? "N131A" : "N031A") + layer + "00" + field(22, 3) + "0" + field(21, 1) + "00" + field(17, 4) +
         "00" + field(13, 4) + "0" + field(12, 1) + "00" + field(9, 3) + "00" + field(6, 3) + "00" + field(3, 3) +
         "00" + field(0, 3);
}

}  // namespace

TEST_CASE("annex C writes the bits of the height") {
  Random random(1);
  for (int i = 0; i < 1000; ++i) {
    const Int reach = std::min(Int{1} << random.integer(0, 31), kHeightLimit);
    const Int ticks = random.among({-reach, reach - 1, random.integer(-reach, reach - 1)});
    const std::string code = byBitFields(ticks);
    CAPTURE(code);
    for (int level = 5; level <= kFinestLevel; ++level) {
      // Below the ellipsoid, the lowest tick of a coarser cell is the one that the two readings do not share.
      if (ticks < 0 && level < kFinestLevel && ticks % stepOf(level).z == 0) continue;
      const Cell cell{{0, 0, floorDiv(ticks, stepOf(level).z)}, level, true};
      const std::string prefix = code.substr(0, codeLength(level, true));
      CHECK(toAnnexC(cell) == prefix);
      CHECK(parseAnnexC(prefix) == cell);
    }
  }
}

TEST_CASE("any 3D cell of level 5 or finer survives the round trip through annex C") {
  Random random(2);
  for (int i = 0; i < 1000; ++i) {
    const Position position{random.real(-180, 180), random.real(-87.9, 87.9), random.real(-5e3, 1e5)};
    const Cell cell = cellAt(position, static_cast<int>(random.integer(5, 10)));
    CHECK(parseAnnexC(toAnnexC(cell)) == cell);
  }
}

TEST_CASE("annex C differs from 1,839.6 m up") {
  const Cell under = cellAt({116.315222, 39.910278, 1839.5}, 5);
  const Cell over = cellAt({116.315222, 39.910278, 1839.6}, 5);
  CHECK(toAnnexC(under) == toCode(under));
  CHECK(toCode(over) == "N050J0047050341D90");
  CHECK(toAnnexC(over) == "N050J0047050340D9F");
}

TEST_CASE("annex C is refused where no cell matches") {
  CHECK(refusalOf([] { toAnnexC(parseCode("N50J47534D9")); }) == "invalid-code");
  CHECK(refusalOf([] { parseAnnexC("N50J47534D9"); }) == "invalid-code");
  CHECK(refusalOf([] { toAnnexC(parseCode("N050J0047050340")); }) == "invalid-level");
  CHECK(refusalOf([] { parseAnnexC("N050J004705034F"); }) == "invalid-level");
  CHECK(refusalOf([] { parseAnnexC("N050J0047050340F90"); }) == "invalid-code");
  CHECK(refusalOf([] { parseAnnexC(byBitFields(kHeightLimit)); }) == "invalid-code");
  CHECK(refusalOf([] { parseAnnexC(byBitFields(-kHeightLimit - 1)); }) == "invalid-code");
  CHECK(refusalOf([] { parseAnnexC(byBitFields(0).replace(1, 1, "1")); }) == "invalid-code");
}

}  // namespace bdg::test
