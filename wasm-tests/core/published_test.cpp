// The worked examples of the two standards.

#include <doctest/doctest.h>

#include "code/geosot.h"
#include "code/text_code.h"

namespace bdg::test {
namespace {

constexpr double angle(double degrees, double minutes, double seconds) {
  return degrees + minutes / 60 + seconds / 3600;
}

}  // namespace

TEST_CASE("GB/T 39409-2020, B.2: a point's code, and its cell's corner") {
  CHECK(toCode(cellAt({angle(116, 18, 45.37), angle(39, 59, 35.38)}, 8, false)) == "N50J47539B825534");

  const Position corner = toPosition(parseCode("N50J47539B8").box().low);
  CHECK(corner.lon == doctest::Approx(angle(116, 18, 44)).epsilon(1e-14));
  CHECK(corner.lat == doctest::Approx(angle(39, 59, 32)).epsilon(1e-14));
}

TEST_CASE("GB/T 39409-2020, clause 9: a 3D code, and the 2D code within it") {
  const Cell solid = parseCode("N036J0093000780B3010010520430140");
  CHECK(toCode({{solid.index.x, solid.index.y, 0}, solid.level, false}) == "N36J93078B3101524314");
}

TEST_CASE("GB/T 39409-2020, C.2: the range of heights") {
  CHECK(toHeight(parseCode("N150J63").box().low.z) == doctest::Approx(-6302106.722602182).epsilon(1e-12));
  CHECK(toHeight(parseCode("N050J63").box().high.z) == doctest::Approx(528680171.1252437).epsilon(1e-12));
}

TEST_CASE("GB/T 40087-2021, annex D: a point's GeoSOT code") {
  // The latitude is on a grid line, so it is given as one division.
  const Position point{angle(116, 18, 54.8), (39 * 3600 + 54 * 60 + 37) / 3600.0};
  CHECK(toGeoSot(cellAt(point, 10, false)) == "G00131032223023031031211001100110");
}

}  // namespace bdg::test
