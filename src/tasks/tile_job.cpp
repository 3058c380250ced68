#include "tasks/tile_job.h"

#include "tasks/volume_message.h"
#include "volume/combined.h"

namespace bdg {

Tile TileJob::take() {
  checkResult();
  return std::move(tile_);
}

bool TileJob::advance() {
  tile_ = generateTile(*volume, spec, cancelled);
  return true;
}

Job::Server TileJob::server() const {
  return [](const VolumeRef& source, ByteReader& request) {
    const auto wanted = request.read<TileSpec>();
    const VolumeRef onGround = readGround(request, source);
    Tile tile = generateTile(*onGround, wanted, false);
    Reply reply{.bulk = tile.instances.buffer.bytes()};
    tile.write(reply.rest);
    reply.buffer = std::move(tile.instances.buffer);
    return reply;
  };
}

/// A tile of boxes counts the cells of its children.
Int3 TileJob::finestStepRead() const {
  return spec.kind == TileKind::Boxes ? stepOf(std::min(spec.resolution.level + 1, spec.finest)) : spec.resolution.step;
}

VolumeRef TileJob::volumeToSend() const {
  const CombinedVolume* combined = asCombined(*volume);
  if (combined == nullptr) return volume;
  const Int3& step = spec.resolution.step;
  const Containment drawn = step == stepOf(spec.finest) ? volume->containment() : Containment::Overlap;
  // At another turn of the Earth, a shell's columns may reach one further.
  const Box region = spec.region.roundedOut(step);
  const VolumeRef part = combined->croppedTo({region.low - step, region.high + step}, finestStepRead(),
                                             spec.kind == TileKind::Cells ? spec.containment : drawn);
  return part ? part : volume;
}

void TileJob::writeRequest(ByteWriter& out) const {
  const Int3 step = finestStepRead();
  out.write(spec);
  writeGround(out, *volume, spec.region.roundedOut(spec.resolution.step), std::min(step.x, step.y));
}

void TileJob::readReply(Buffer reply, size_t bulkBytes) {
  ByteReader rest(reply.bytes().subspan(bulkBytes));
  tile_ = Tile::read(rest);
  tile_.instances.buffer = std::move(reply);
}

}  // namespace bdg
