#include "tasks/scan_job.h"

#include <utility>

namespace bdg {

bool ScanJob::advance() {
  scan_ = scanJson(std::exchange(piece_, {}), request_);
  return true;
}

void ScanJob::writeRequest(ByteWriter& out) const {
  out.write(request_);
  out.write(piece_);
}

Job::Server ScanJob::server() const {
  return [](const VolumeRef& /*volume*/, ByteReader& in) {
    const auto request = in.read<ScanRequest>();
    const Scan scan = scanJson(in.readString(), request);
    Reply reply;
    const auto writeAll = [&](const auto&... values) { (reply.rest.write(values), ...); };
    const auto& [lonLat, heights, ringSizes, partSizes, shapes] = scan.coordinates;
    writeAll(scan.outcome, scan.end, scan.text, lonLat, heights, ringSizes, partSizes, shapes);
    return reply;
  };
}

void ScanJob::readReply(Buffer reply, size_t /*bulkBytes*/) {
  ByteReader in(reply.bytes());
  scan_ = {in.read<ScanOutcome>(),
           in.read<uint32_t>(),
           in.readString(),
           {in.readVector<double>(), in.readVector<double>(), in.readVector<uint32_t>(), in.readVector<uint32_t>(),
            in.readVector<PackedShape>()}};
}

}  // namespace bdg
