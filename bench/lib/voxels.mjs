// What a user would write in place of planRoute: voxels in a typed array, and A* or Theta* over their 26 neighbours.

/** Cells of level 7 are 1/14,400° across, and this many metres tall. */
const DEGREES = 1 / 14_400;
const TALL = 7.73;

export class Voxels {
  /**
   * A voxel is free if its centre is in the band, and the aircraft there is clear of the buildings wherever it is over
   * the voxel's footprint. `groundAt(lon, lat)` lifts the buildings and the band.
   * @param {{ ring: number[][], bottom: number, top: number }[]} buildings
   */
  constructor(buildings, [west, south, east, north], { lower, upper, margin, groundAt }) {
    const cosine = Math.cos(((south + north) * Math.PI) / 360);
    const squared = 1 - 0.00669438 * (1 - cosine * cosine);
    const radius = ((6_378_137 * Math.PI) / 180 / Math.sqrt(squared)) * DEGREES;
    this.size = [radius * cosine, (radius * (1 - 0.00669438)) / squared, TALL];
    [this.west, this.south] = [west, south].map((degrees) => Math.floor(degrees / DEGREES) * DEGREES);
    const [nx, ny] = [east - west, north - south].map((degrees) => Math.ceil(degrees / DEGREES));
    const ground = new Float32Array(nx * ny);
    let [lowest, highest] = [Infinity, -Infinity];
    for (let i = 0; i < ground.length; i++) {
      ground[i] = groundAt(this.west + ((i % nx) + 0.5) * DEGREES, this.south + (Math.floor(i / nx) + 0.5) * DEGREES);
      [lowest, highest] = [Math.min(lowest, ground[i]), Math.max(highest, ground[i])];
    }
    this.floor = lowest + lower - TALL;
    const nz = Math.ceil((highest + upper - this.floor) / TALL) + 1;
    this.counts = [nx, ny, nz];

    // The rim stays blocked, so that no search tests for it.
    this.isFree = new Uint8Array(nx * ny * nz);
    const fill = (column, from, to, value) => {
      const [first, last] = [from, to].map((height) => (ground[column] + height - this.floor) / TALL - 0.5);
      this.isFree.fill(
        value,
        column * nz + Math.max(Math.ceil(first), 1),
        column * nz + Math.min(Math.floor(last) + 1, nz - 1),
      );
    };
    for (let y = 1; y < ny - 1; y++) for (let x = 1; x < nx - 1; x++) fill(y * nx + x, lower, upper, 1);
    for (const { ring, bottom, top } of buildings) {
      if (top + margin >= lower)
        this.#forEachColumnNear(ring, margin, (column) => fill(column, bottom - margin, top + margin, 0));
    }
    this.cost = new Float32Array(this.isFree.length);
    this.parent = new Int32Array(this.isFree.length);
    this.stamp = new Uint8Array(this.isFree.length);
    this.round = 0;
  }

  #forEachColumnNear(ring, margin, visit) {
    const [[sx, sy], [nx, ny]] = [this.size, this.counts];
    const xs = ring.map(([lon]) => ((lon - this.west) / DEGREES) * sx);
    const ys = ring.map(([, lat]) => ((lat - this.south) / DEGREES) * sy);
    const range = (values, size, count) => [
      Math.max(Math.floor((Math.min(...values) - margin) / size), 0),
      Math.min(Math.floor((Math.max(...values) + margin) / size), count - 1),
    ];
    const [[x0, x1], [y0, y1]] = [range(xs, sx, nx), range(ys, sy, ny)];
    for (let y = y0; y <= y1; y++) {
      for (let x = x0; x <= x1; x++) {
        let [isInside, isNear] = [false, false];
        for (let i = 1; i < xs.length && !isNear; i++) {
          const [ax, ay] = [xs[i - 1] - (x + 0.5) * sx, ys[i - 1] - (y + 0.5) * sy];
          const [dx, dy] = [xs[i] - xs[i - 1], ys[i] - ys[i - 1]];
          const share = Math.min(Math.max(-(ax * dx + ay * dy) / (dx * dx + dy * dy || 1), 0), 1);
          const [px, py] = [Math.abs(ax + share * dx), Math.abs(ay + share * dy)];
          isNear = Math.max(px - sx / 2, 0) ** 2 + Math.max(py - sy / 2, 0) ** 2 <= margin * margin;
          if (ay > 0 !== ay + dy > 0 && ax - (ay * dx) / dy > 0) isInside = !isInside;
        }
        if (isInside || isNear) visit(y * nx + x);
      }
    }
  }

  indexOf([lon, lat, height]) {
    const [x, y] = [lon - this.west, lat - this.south].map((degrees) => Math.floor(degrees / DEGREES));
    return (y * this.counts[0] + x) * this.counts[2] + Math.floor((height - this.floor) / TALL);
  }

  coordinatesOf(index) {
    const [nx, , nz] = this.counts;
    return [Math.floor(index / nz) % nx, Math.floor(index / nz / nx), index % nz];
  }

  centreOf(index) {
    const [x, y, z] = this.coordinatesOf(index);
    return [this.west + (x + 0.5) * DEGREES, this.south + (y + 0.5) * DEGREES, this.floor + (z + 0.5) * TALL];
  }

  /** Whether every voxel on the line between two centres is free. */
  #sees(from, to) {
    const [nx, , nz] = this.counts;
    const [[ax, ay, az], [bx, by, bz]] = [this.coordinatesOf(from), this.coordinatesOf(to)];
    const [px, py, pz] = [1 / Math.abs(bx - ax), 1 / Math.abs(by - ay), 1 / Math.abs(bz - az)];
    const [ox, oy, oz] = [Math.sign(bx - ax) * nz, Math.sign(by - ay) * nz * nx, Math.sign(bz - az)];
    for (let at = from, tx = px / 2, ty = py / 2, tz = pz / 2; at !== to;) {
      const next = Math.min(tx, ty, tz) + 1e-9;
      if (tx <= next) [at, tx] = [at + ox, tx + px];
      if (ty <= next) [at, ty] = [at + oy, ty + py];
      if (tz <= next) [at, tz] = [at + oz, tz + pz];
      if (!this.isFree[at]) return false;
    }
    return true;
  }

  /**
   * The centres along the shortest path, or undefined if there is none. A* is led by the straight distance, or with
   * `isTuned` by the exact one on an empty lattice, with ties broken towards the goal. `isAnyAngle` is Lazy Theta*.
   */
  search(from, to, { isTuned = false, isAnyAngle = false } = {}) {
    const { isFree, cost, parent, stamp } = this;
    const [[nx, , nz], [sx, sy, sz]] = [this.counts, this.size];
    const [start, goal] = [this.indexOf(from), this.indexOf(to)];
    const [gx, gy, gz] = this.coordinatesOf(goal);
    if (this.round > 250) this.round = stamp.fill(0)[0];
    const [open, closed] = [++this.round, ++this.round];
    const moves = [];
    for (let i = 0; i < 27; i++)
      if (i !== 13) moves.push([(i % 3) - 1, (Math.floor(i / 3) % 3) - 1, Math.floor(i / 9) - 1]);
    const [mx, my, mz] = [0, 1, 2].map((axis) => Int32Array.from(moves, (move) => move[axis]));
    const offsets = Int32Array.from(moves, ([x, y, z]) => (y * nx + x) * nz + z);
    const metres = (x, y, z) => Math.sqrt((x * sx) ** 2 + (y * sy) ** 2 + (z * sz) ** 2);
    const steps = Float64Array.from(moves, (move) => metres(...move));
    const [xyz, xy, xz, yz] = [metres(1, 1, 1), metres(1, 1, 0), metres(1, 0, 1), metres(0, 1, 1)];
    const onLattice = (x, y, z) => {
      const all = Math.min(x, y, z);
      const [a, b, c] = [x - all, y - all, z - all];
      const [ab, ac, bc] = [Math.min(a, b), Math.min(a, c), Math.min(b, c)];
      return (
        1.0001 *
        (all * xyz + ab * xy + ac * xz + bc * yz + (a - ab - ac) * sx + (b - ab - bc) * sy + (c - ac - bc) * sz)
      );
    };
    const estimate = isTuned ? onLattice : metres;

    const queue = new Heap();
    [cost[start], parent[start], stamp[start]] = [0, start, open];
    for (queue.push(0, start); queue.size > 0;) {
      const at = queue.pop();
      if (stamp[at] === closed) continue;
      stamp[at] = closed;
      if (isAnyAngle && !this.#sees(parent[at], at)) {
        cost[at] = Infinity;
        for (let i = 0; i < 26; i++) {
          const other = at + offsets[i];
          if (stamp[other] === closed && cost[other] + steps[i] < cost[at])
            [cost[at], parent[at]] = [cost[other] + steps[i], other];
        }
      }
      if (at === goal) {
        const path = [goal];
        while (path.at(-1) !== start) path.push(parent[path.at(-1)]);
        return path.reverse().map((index) => this.centreOf(index));
      }
      const origin = isAnyAngle ? parent[at] : at;
      const z = at % nz;
      const x = ((at - z) / nz) % nx;
      const y = ((at - z) / nz - x) / nx;
      const leg = isAnyAngle && this.coordinatesOf(origin);
      for (let i = 0; i < 26; i++) {
        const next = at + offsets[i];
        if (!isFree[next] || stamp[next] === closed) continue;
        const total =
          cost[origin] + (leg ? metres(x + mx[i] - leg[0], y + my[i] - leg[1], z + mz[i] - leg[2]) : steps[i]);
        if (stamp[next] === open && total >= cost[next] - 1e-3) continue;
        cost[next] = total;
        parent[next] = origin;
        stamp[next] = open;
        queue.push(
          total + estimate(Math.abs(x + mx[i] - gx), Math.abs(y + my[i] - gy), Math.abs(z + mz[i] - gz)),
          next,
        );
      }
    }
    return undefined;
  }
}

class Heap {
  size = 0;
  keys = new Float32Array(1 << 16);
  items = new Int32Array(1 << 16);

  push(key, item) {
    if (this.size === this.keys.length) {
      const [keys, items] = [this.keys, this.items];
      (this.keys = new Float32Array(2 * this.size)).set(keys);
      (this.items = new Int32Array(2 * this.size)).set(items);
    }
    const { keys, items } = this;
    let at = this.size++;
    for (let up; at > 0 && keys[(up = (at - 1) >> 1)] > key; at = up) {
      keys[at] = keys[up];
      items[at] = items[up];
    }
    keys[at] = key;
    items[at] = item;
  }

  pop() {
    const { keys, items } = this;
    const top = items[0];
    const size = --this.size;
    let at = 0;
    for (let down; (down = 2 * at + 1) < size; at = down) {
      if (down + 1 < size && keys[down + 1] < keys[down]) down++;
      if (keys[down] >= keys[size]) break;
      keys[at] = keys[down];
      items[at] = items[down];
    }
    keys[at] = keys[size];
    items[at] = items[size];
    return top;
  }
}
