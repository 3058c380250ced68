// The property names that files use, as patterns over folded names: `lowerlimit` stands for LOWER_LIMIT too.

const whole = (pattern: string) => new RegExp(`^(?:${pattern})$`);

const HEIGHT = '(?:height|alt|altitude)';
const UNIT = '(?:uom|units?(?:ofmeasure(?:ment)?)?|单位)';
const REFERENCE = '(?:ref|reference|datum|基准面?)';

function limitNames(words: string, extreme: string, chinese: string) {
  const stem = `(?:(?:${words})(?:limit|${HEIGHT})?|${extreme}${HEIGHT}|${HEIGHT}${extreme}|${chinese})`;
  return {
    value: whole(`${stem}(?:val|value)?`),
    unit: whole(`(?:${stem}|${extreme})${UNIT}|${UNIT}${stem}`),
    reference: whole(`(?:${stem}|${extreme})(?:vertical)?${REFERENCE}|${stem}(?:code|type)`),
  };
}

export const NAMES = {
  lower: limitNames('lower|floor|bottom', 'min(?:imum)?', '最低高度|最小高度|下限|下限高度|高度下限|底高'),
  upper: limitNames('upper|ceiling|top', 'max(?:imum)?', '最高高度|最大高度|上限|上限高度|高度上限|顶高'),
  /** These two hold for both limits. Alone, `ref` is an id and `datum` is horizontal. */
  unit: whole(`(?:${HEIGHT}|vertical|limit|高度)?${UNIT}|${UNIT}(?:dimensions|${HEIGHT})`),
  reference: whole(`reference|(?:${HEIGHT}|vertical|高度|高程)${REFERENCE}`),
  /** A height that does not say which limit it is. */
  height: whole(`${HEIGHT}|高度|限高`),
  radius: whole('radius|半径'),
  radiusUnit: whole(`(?:radius|半径)${UNIT}|${UNIT}radius`),
  name: whole('name|名称'),
  color: whole('colou?r|颜色'),
  restriction: whole('restriction'),
  periods: whole('(?:limited)?applicability'),
  windows: whole('windows'),
  permanent: whole('permanent'),
};
