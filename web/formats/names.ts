// The property names that files use, as patterns over folded names: `lowerlimit` stands for LOWER_LIMIT too.

import { folded, Meaning } from './fields.js';
import { memoized } from './memo.js';
import { QUALIFIERS, qualifiersOf, type Qualifiers } from './words.js';

const HEIGHT = '(?:height|altitude|alt)';
const UNIT = '(?:uom|units?(?:ofmeasure(?:ment)?)?|单位)';
const REFERENCE = '(?:ref|reference|datum|基准面?)';
const RADIUS = '(?:(?:circle|zone)?radius|(?:禁飞区?|限飞区?|保护区?|管制区?|区域|空域|圆形?)?半径)';

/** `extreme` words name a limit only beside another word. `distver` is from AIXM. */
function limitNames(words: string, extreme: string, chinese: string) {
  const plain = `(?:distvert?|${HEIGHT})?(?:${words})(?:limit)?${HEIGHT}?`;
  const stem = `(?:${plain}|(?:${extreme})(?:limit|(?:flight)?${HEIGHT}|flight)|${HEIGHT}(?:${extreme})|${chinese})`;
  const either = `(?:${stem}|${extreme})`;
  const value = `(?:val)?${stem}(?:val|value)?`;
  const qualified = `(?:${value}|${extreme})`;
  const isValue = new Meaning(value);
  const isQualified = new Meaning(qualified + QUALIFIERS);
  return {
    stem: qualified,
    value: isValue,
    /** Such as `upper_ft` and 上限(米). */
    qualified: new Meaning((name) => !isValue.matches(name) && isQualified.matches(name)),
    unit: new Meaning(`${either}${UNIT}|${UNIT}${either}`),
    reference: new Meaning(`${either}(?:vertical)?${REFERENCE}|${stem}(?:code|type)|(?:code|${REFERENCE})${stem}`),
  };
}

export const NAMES = {
  lower: limitNames('lower|floor|bottom', 'min|minimum|low|lo', '最[低小]高度|下限(?:高度)?|高度下限|底高|底部高度'),
  upper: limitNames('upper|ceiling|top', 'max|maximum|up|high|hi', '最[高大]高度|上限(?:高度)?|高度上限|顶高|顶部高度'),
  /** These two hold for both limits. Alone, `ref` is an id and `datum` is horizontal. */
  unit: new Meaning(`(?:${HEIGHT}|vertical|limit|高度)?${UNIT}|${UNIT}(?:dimensions|${HEIGHT})`),
  reference: new Meaning(`reference|(?:${HEIGHT}|vertical|高度|高程)${REFERENCE}`),
  /** A height that does not say which limit it is. */
  height: new Meaning(`(?:${HEIGHT}|高度|限高)(?:${QUALIFIERS})?`),
  radius: new Meaning(RADIUS),
  qualifiedRadius: new Meaning(RADIUS + QUALIFIERS),
  radiusUnit: new Meaning(`${RADIUS}${UNIT}|${UNIT}radius`),
  id: new Meaning('id|identifier|编号'),
  name: new Meaning('name|名称'),
  zoneName: new Meaning('(?:zone|area|airspace)(?:name)?|(?:区域|空域|禁飞区)(?:名称?)?'),
  color: new Meaning('colou?r|颜色'),
  restriction: new Meaning('restriction'),
  type: new Meaning('type'),
  role: new Meaning('role|geofencetype'),
  periods: new Meaning('(?:limited)?applicability'),
  windows: new Meaning('windows'),
  permanent: new Meaning('permanent'),
};

const QUALIFIED = new RegExp(`^(?:${NAMES.lower.stem}|${NAMES.upper.stem}|${RADIUS})(${QUALIFIERS})$`);

/** What the name of a qualified limit or radius says of its value. */
export const qualifiersOfName = /* @__PURE__ */ memoized((name): Qualifiers | undefined =>
  /flightlevels?$/.test(folded(name)) ? { unit: 'FL' } : qualifiersOf(QUALIFIED.exec(folded(name))?.[1]),
);
