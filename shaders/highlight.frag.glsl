uniform vec4 u_highlight;

void main() {
  paint(u_highlight);
}
