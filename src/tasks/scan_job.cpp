#include "tasks/scan_job.h"

#include <utility>

#include "json/cursor.h"
#include "polygon/simple_ring.h"
#include "polygon/valid_polygons.h"

namespace bdg {
namespace {

/// Calls `found(shape, outline)` for the shapes of features that have a small one, and for a share of the other valid
/// polygons. That grows with the number of features, each of which is work for the main thread.
void findOutlines(const Scan& scan, const std::function<void(uint32_t, Outline&&)>& found) {
  if (scan.features.empty()) return;
  size_t positionsLeft = scan.shapes.bytes.size() / 16 + 50 * scan.features.size();
  ShapeReader reader;
  for (uint32_t shape = 0; shape < scan.shapes.starts.size(); ++shape) {
    const size_t positions = reader.start(scan.shapes, shape);
    if (positions == 0 || positions > std::max(positionsLeft, Outline::kMostUnindexed)) continue;
    while (!reader.advance()) continue;
    const Footprint footprint{.lonLat = reader.lonLat, .ringSizes = reader.ringSizes, .partSizes = reader.partSizes};
    std::optional<Outline> outline = smallOutlineOf(footprint);
    if (!outline && positions <= positionsLeft) {
      positionsLeft -= positions;
      buildIfValid(footprint, outline).finish();
    }
    if (outline) found(shape, std::move(*outline));
  }
}

constexpr uint32_t kNoMore = UINT32_MAX;

}  // namespace

ScanJob::ScanJob(size_t size, size_t skew, const ScanRequest& request)
    : text_(skew + size + Cursor::kPadding), skew_(skew), request_(request) {
  std::ranges::fill(text_.bytes().last(Cursor::kPadding), std::byte{0});
  isAwaited = true;
  priority = std::numeric_limits<double>::max();
}

std::span<std::byte> ScanJob::text() const {
  return text_.bytes().first(text_.bytes().size() - Cursor::kPadding).subspan(skew_);
}

bool ScanJob::advance() {
  scan_ = scanJson({reinterpret_cast<const char*>(text().data()), text().size()}, request_);
  text_ = {};
  outlines_.resize(scan_.shapes.starts.size());
  findOutlines(scan_, [&](uint32_t shape, Outline&& outline) { keep(shape, std::move(outline)); });
  return true;
}

void ScanJob::keep(uint32_t shape, Outline&& outline) { outlines_[shape] = ReadyOutline::of(std::move(outline)); }

ScannedShapes ScanJob::takeShapes() { return {std::move(scan_.shapes), std::move(outlines_)}; }

void ScanJob::writeRequest(ByteWriter& out) const {
  out.write(request_);
  out.append(text_.bytes().subspan(skew_));
}

Job::Server ScanJob::server() const {
  return [](const VolumeRef& /*volume*/, ByteReader& in) {
    const auto request = in.read<ScanRequest>();
    const std::span<const std::byte> text = in.rest();
    const Scan scan = scanJson({reinterpret_cast<const char*>(text.data()), text.size() - Cursor::kPadding}, request);
    Reply reply;
    const auto writeAll = [&](const auto&... values) { (reply.rest.write(values), ...); };
    writeAll(static_cast<const ScanSummary&>(scan), scan.text, scan.shapes.bytes, scan.shapes.starts, scan.shapeOffsets,
             scan.features);
    findOutlines(scan, [&](uint32_t shape, Outline&& outline) {
      reply.rest.write(shape);
      outline.write(reply.rest);
    });
    reply.rest.write(kNoMore);
    return reply;
  };
}

void ScanJob::readReply(Buffer reply, size_t /*bulkBytes*/) {
  text_ = {};
  ByteReader in(reply.bytes());
  scan_ = {in.read<ScanSummary>(),
           in.readString(),
           {in.readString(), in.readVector<uint32_t>()},
           in.readVector<uint32_t>(),
           in.readVector<uint32_t>()};
  outlines_.resize(scan_.shapes.starts.size());
  for (uint32_t shape = 0; (shape = in.read<uint32_t>()) != kNoMore;) keep(shape, Outline::read(in));
}

}  // namespace bdg
