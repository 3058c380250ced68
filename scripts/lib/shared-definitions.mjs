// Writes web/generated/core.ts from the C++ definitions that follow the comment `// Shared with web/.`:
//
//   constexpr size_t kMostVertices = 5'000;   export const MOST_VERTICES = 5000;
//   enum class Role { KeepOut, KeepIn };      export const Role = { KeepOut: 0, KeepIn: 1 };
//   struct Hit { double lon, lat; };          export const Hit = { lon: 0, lat: 1, LENGTH: 2 };
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cppFiles, root, stop } from './shell.mjs';

const MARK = '// Shared with web/.';

/** @param {string} name @param {string[]} members @param {object} [more] */
function numbered(name, members, more) {
  const places = Object.fromEntries(members.map((member, index) => [member.trim(), index]));
  return `export const ${name} = ${JSON.stringify({ ...places, ...more })} as const;`;
}

/** @param {string} source what follows a mark, without comments */
function translate(source) {
  const constant = /^(?:inline |static )?constexpr \w+ k(\w+) = (-?[\d'.e]+);/.exec(source);
  if (constant) {
    const name = constant[1].replace(/\B[A-Z]/g, '_$&').toUpperCase();
    return `export const ${name} = ${constant[2].replaceAll("'", '')};`;
  }
  const enumeration = /^enum class (\w+)(?: : \w+)? \{([\w\s,]+?),?\s*\};/.exec(source);
  if (enumeration) return numbered(enumeration[1], enumeration[2].split(','));

  const record = /^struct (\w+) \{\s*(double|float|uint32_t)\b((?:[^;{}]+;\s*\2\b)*[^;{}]+);\s*\};/.exec(source);
  if (!record) return undefined;
  const fields = record[3].split(new RegExp(`,|;\\s*${record[2]}`)).map((field) => field.split('=')[0]);
  return numbered(record[1], fields, { LENGTH: fields.length });
}

export function writeSharedDefinitions() {
  const lines = cppFiles(/\.(h|cpp)$/, ['src']).flatMap((file) =>
    readFileSync(join(root, file), 'utf8')
      .split(MARK)
      .slice(1)
      .map(
        (source) =>
          translate(source.replace(/\/\/.*/g, '').trim()) ??
          stop(`${file}: only a literal number, a plain enum class or a struct of one type of number can be shared.`),
      ),
  );
  const head = `// Made by scripts/lib/shared-definitions.mjs, from src/.`;
  mkdirSync(join(root, 'web/generated'), { recursive: true });
  writeFileSync(join(root, 'web/generated/core.ts'), [head, ...lines, ''].join('\n'));
}
