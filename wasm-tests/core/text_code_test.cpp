#include "code/text_code.h"

#include <doctest/doctest.h>

#include "support.h"

namespace bdg::test {

TEST_CASE("all 600 vectors encode and decode as stated") {
  const auto rows = readCsv("vectors.csv");
  REQUIRE(rows.size() == 600);
  for (const auto& row : rows) {
    CAPTURE(row[5]);
    const Position position{std::stod(row[0]), std::stod(row[1]), std::stod(row[2])};
    const int level = std::stoi(row[3]);
    CHECK(toCode(cellAt(position, level, false)) == row[4]);
    CHECK(toCode(cellAt(position, level)) == row[5]);

    const Box box = parseCode(row[5]).box();
    CHECK(toDegrees(box.low.x) == std::stod(row[6]));
    CHECK(toDegrees(box.low.y) == std::stod(row[7]));
    CHECK(toDegrees(box.high.x) == std::stod(row[8]));
    CHECK(toDegrees(box.high.y) == std::stod(row[9]));
    CHECK(toHeight(box.low.z) == doctest::Approx(std::stod(row[10])).epsilon(1e-12));
    CHECK(toHeight(box.high.z) == doctest::Approx(std::stod(row[11])).epsilon(1e-12));
    CHECK(parseCode(row[4]) == cellAt(position, level, false));
  }
}

TEST_CASE("any cell survives the round trip through its code") {
  Random random(1);
  for (int i = 0; i < 5000; ++i) {
    const Position position{random.real(-180, 180), random.real(-87.9, 87.9), random.real(-5e3, 1e5)};
    const Cell cell = cellAt(position, static_cast<int>(random.integer(1, 10)), random.chance(0.5));
    CHECK(parseCode(toCode(cell)) == cell);
  }
}

TEST_CASE("codes may be in lower case, with spaces around them") {
  CHECK(parseCode("  n50j47534d9\r\n") == parseCode("N50J47534D9"));
  CHECK(parseCode("\uFEFF \u3000N50J\u00A0\u200B\t\u202F") == parseCode("N50J"));
  CHECK(refusalOf([] { parseCode("\u3000\u00A0"); }) == "invalid-code");
}

TEST_CASE("a refusal names the cause, and the cure where there is one") {
  const auto says = [](const char* words) { return doctest::Contains(words); };
  CHECK_THROWS_WITH(parseCode("N50JC0"), says("character 5 must be from 0 to B"));
  CHECK_THROWS_WITH(parseCode("N5０J"), says("character 3 is not an ASCII letter or digit"));
  CHECK_THROWS_WITH(parseCode("N050J0047050340D9F"), says("fromAnnexC"));
  CHECK_THROWS_WITH(parseCode("G001310322230230"), says("fromGeoSOT"));
  CHECK_THROWS_WITH(parseCode(std::string_view("N5\0J", 4)), says("\"N5?J\" is not a BeiDou grid code"));
  CHECK_THROWS_WITH(parseCode(std::string(63, 'N') + "北斗"), says("NN…\" is not"));
}

TEST_CASE("malformed codes are refused") {
  for (const char* code :
       {"", " ", "N", "N50", "X50J", "N61J", "N00J", "N50W", "N50JC0", "N50J476", "N050J64", "N5 0J"}) {
    CAPTURE(code);
    CHECK(refusalOf([&] { parseCode(code); }) == "invalid-code");
  }
  CHECK(refusalOf([] { parseCode("N000"); }) == "polar-cap");
  CHECK(refusalOf([] { parseCode("S100000"); }) == "polar-cap");
}

TEST_CASE("no other byte passes for a digit") {
  std::string taken;
  for (int byte = 0; byte < 256; ++byte) {
    const auto c = static_cast<char>(byte);
    if (refusalOf([&] { parseCode(std::string("N50J") + c + '0'); }) == "none") taken += c;
  }
  CHECK(taken == "0123456789ABab");
}

TEST_CASE("positions without a code are refused") {
  CHECK(refusalOf([] { cellAt({180.1, 0, 0}, 1); }) == "invalid-position");
  CHECK(refusalOf([] { cellAt({0, NAN, 0}, 1); }) == "invalid-position");
  CHECK(refusalOf([] { cellAt({0, 88, 0}, 1); }) == "polar-cap");
  CHECK(refusalOf([] { cellAt({0, 0, 6e8}, 1); }) == "invalid-height");
  CHECK(refusalOf([] { checkedLevel(2.5); }) == "invalid-level");
}

}  // namespace bdg::test
