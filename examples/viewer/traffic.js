const METRES_PER_DEGREE = 111_200;
const CLEARANCE = 60;
const COLORS = [
  [0.35, 0.85, 1, 1],
  [0.5, 1, 0.7, 1],
  [1, 1, 1, 1],
];

/** The circle around a zone's bounds, in degrees and metres. */
function circleOf({ west, south, east, north, top }) {
  const [lon, lat] = [(west + east) / 2, (south + north) / 2];
  const squeeze = Math.cos((lat * Math.PI) / 180);
  return {
    lon,
    lat,
    squeeze,
    top,
    radius: (Math.hypot((east - west) * squeeze, north - south) * METRES_PER_DEGREE) / 2,
  };
}

/** Drones that each circle one zone, high enough to clear any other on the way. */
export class Traffic {
  #flights;

  constructor(zones, count) {
    const circles = zones.map((zone) => circleOf(zone.bounds));
    // Evenly spread, and the same on every visit.
    const share = (i, stride) => (i * stride) % 1;
    this.#flights = Array.from({ length: count }, (_, i) => {
      const circle = circles[i % circles.length];
      const radius = circle.radius + CLEARANCE + 700 * share(i, Math.SQRT2);
      const crossed = circles.filter((other) => {
        const apart = Math.hypot((other.lon - circle.lon) * circle.squeeze, other.lat - circle.lat) * METRES_PER_DEGREE;
        return other !== circle && Math.abs(apart - radius) < other.radius + CLEARANCE;
      });
      const height = Math.max(0, ...crossed.map(({ top }) => top)) + CLEARANCE + 300 * share(i, Math.PI);
      const speed = 40 + 40 * share(i, Math.E);
      return { ...circle, radius, height, start: 2 * Math.PI * share(i, Math.LN2), rate: speed / radius };
    });
    this.positions = new Float64Array(3 * count);
    this.headings = new Float32Array(count);
    this.scales = new Float32Array(count).fill(25);
    this.colors = Float32Array.from(this.#flights.flatMap((_, i) => COLORS[i % COLORS.length]));
  }

  /** Moves them all. What it returns is what `setInstances` takes. */
  at(seconds) {
    this.#flights.forEach(({ lon, lat, squeeze, radius, height, start, rate }, i) => {
      const bearing = start + rate * seconds;
      this.positions[3 * i] = lon + (radius * Math.sin(bearing)) / METRES_PER_DEGREE / squeeze;
      this.positions[3 * i + 1] = lat + (radius * Math.cos(bearing)) / METRES_PER_DEGREE;
      this.positions[3 * i + 2] = height;
      this.headings[i] = ((bearing * 180) / Math.PI + 90) % 360;
    });
    return this;
  }

  /** A camera behind and above the first drone, a little turned toward its zone. */
  chaseCamera() {
    const [lon, lat, height] = this.positions;
    const heading = this.headings[0] + 25;
    const [behind, angle] = [90 / METRES_PER_DEGREE, (heading * Math.PI) / 180];
    const east = (behind * Math.sin(angle)) / this.#flights[0].squeeze;
    return { position: [lon - east, lat - behind * Math.cos(angle), height + 40], heading, pitch: -16 };
  }
}
