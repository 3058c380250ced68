#include "tasks/tile_job.h"

#include "tasks/volume_message.h"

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
    const VolumeRef onGround = readGround(request, source);
    Tile tile = generateTile(*onGround, request.read<TileSpec>(), false);
    Reply reply{.bulk = tile.instances.buffer.bytes()};
    tile.write(reply.rest);
    reply.buffer = std::move(tile.instances.buffer);
    return reply;
  };
}

void TileJob::writeRequest(ByteWriter& out) const {
  // A tile of boxes counts the cells of its children.
  const Int3 step =
      spec.kind == TileKind::Boxes ? stepOf(std::min(spec.resolution.level + 1, spec.finest)) : spec.resolution.step;
  writeGround(out, *volume, spec.region.roundedOut(spec.resolution.step), std::min(step.x, step.y));
  out.write(spec);
}

void TileJob::readReply(Buffer reply, size_t bulkBytes) {
  ByteReader rest(reply.bytes().subspan(bulkBytes));
  tile_ = Tile::read(rest);
  tile_.instances.buffer = std::move(reply);
}

}  // namespace bdg
