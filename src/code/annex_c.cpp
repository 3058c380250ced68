#include "code/annex_c.h"

#include "base/error.h"
#include "code/code_reader.h"
#include "code/text_code.h"

namespace bdg {
namespace {

constexpr int kCoarsestSharedLevel = 5;

void checkConvertible(const Cell& cell, std::string_view code) {
  if (!cell.hasHeight) {
    fail("invalid-code", Unsaid{"value", code}, "The code ", inQuotes(code),
         " is 2D. Only the heights of 3D codes differ in annex C.");
  }
  if (cell.level < kCoarsestSharedLevel) {
    fail("invalid-level", Unsaid{"value", code}, "The code ", inQuotes(code), " is of level ",
         Named{"level", cell.level}, ". The layers of annex C match those of the grid only at levels 5 to 10.");
  }
}

/// Whether annex C counts this layer from 1, and not from 0.
bool countsFromOne(const Cell& cell) { return cell.level == kFinestLevel && cell.index.z < 0; }

}  // namespace

std::string toAnnexC(const Cell& cell) {
  std::string code = toCode(cell);
  checkConvertible(cell, code);

  // Each level's part of the code ends with its height digits.
  Int layer = mirrored(cell.index.z) + (countsFromOne(cell) ? 1 : 0);
  for (int level = cell.level; level > 1; --level) {
    const Int radix = heightRadix(level, HeightDigits::kBinary);
    code[codeLength(level, true) - 1] = kDigits[static_cast<size_t>(layer % radix)];
    layer /= radix;
  }
  writeTwoDecimals(layer, &code[codeLength(1, true) - 2]);
  return code;
}

Cell parseAnnexC(std::string_view text) {
  Cell cell = parseDigits(text, HeightDigits::kBinary);
  checkConvertible(cell, text);

  if (countsFromOne(cell) && ++cell.index.z == 0) {
    fail("invalid-code", Unsaid{"value", text}, "The code ", inQuotes(text),
         " is 0 layers below the ellipsoid. Annex C counts them from 1.");
  }
  const Box box = cell.box();
  if (box.low.z < -kHeightLimit || box.high.z > kHeightLimit) {
    fail("invalid-code", Unsaid{"value", text}, "The code ", inQuotes(text),
         " is beyond the grid's heights, -6302106 to 528680171 metres.");
  }
  return cell;
}

}  // namespace bdg
