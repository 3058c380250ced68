import type { faultsEn } from './faults-en.js';
import type { Said } from './faults.js';

const NAMES: Record<string, string | undefined> = {
  longitude: '经度',
  latitude: '纬度',
  speed: '速度',
  radius: '半径',
  height: '高度',
  geometry: '几何形状',
  coordinates: '坐标',
};
const TOO_MUCH: Record<string, string | undefined> = {
  bytes: '字节',
  zones: '个区域',
  vertices: '个顶点',
  positions: '个位置',
};
const named = (say: Said) => NAMES[say('name')] ?? ` ${say('name')} `;
const pair = (name: string, value: string) => (name ? `${name} 的值“${value}”` : `“${value}”`);
const end = (say: Said) => (say('name') === 'from' ? '起点' : '终点');

export const faultsZh: typeof faultsEn = {
  'bad-value': (say) => `无法识别${pair(say('name'), say('value'))}。`,
  'out-of-range': (say) =>
    `${named(say)}为 ${say('value')}，应在 ${say('least')} 到 ${say('most')} 之间。${say('name') === 'latitude' ? '请先写经度。' : ''}`,
  missing: (say) => `缺少${named(say)}。`,
  ambiguous: (say) => `${pair(say('name'), say('value'))}有两种读法，请写成不带分隔符的数字。`,
  disagreement: (say) => `${pair(say('name'), say('value'))}与 ${pair(say('otherName'), say('otherValue'))}矛盾。`,
  reversed: (say) =>
    say('start')
      ? `结束时间（${say('end')}）早于开始时间（${say('start')}）。`
      : `下限 ${say('lower')} 米不低于上限 ${say('upper')} 米。`,
  'no-unit': (say) => `${pair(say('name'), say('value'))}没有单位。`,
  'no-offset': (say) => `时间 ${say('value')} 未注明时区。`,
  unreadable: (say) => `无法将“${say('value')}”识别为位置，示例：117.12°E, 39.1°N。不带字母时请先写经度。`,
  'not-an-area': () => '它的形状不是面。',
  'no-area': () => '它的轮廓没有围成任何范围。',
  'too-few': (say) => `只有 ${say('count')} 个点，至少需要 ${say('least')} 个。`,
  'round-the-earth': () => '有一条边绕地球过远。',
  scattered: () => '同一区域的各行不相邻，请将它们放在一起。',
  link: (say) => `它的形状不在文件中，而在 ${say('value')}。`,
  broken: () => '文件已损坏或不完整。',
  encoding: () => '文件的文字不是这种编码。',
  format: () => '无法打开这类文件，请另存为 GeoJSON 或 KML。',
  datum: () => '不支持它的坐标系，请另存为 WGS 84 或 CGCS2000。',
  'wrong-content': () => '文件中没有可在此打开的内容。',
  'flight-plan': () => '这是飞行计划，请在“飞行”中打开。',
  'no-header': () => '没有找到位置。表格需要“经度”“纬度”等列。',
  archive: () => '压缩包中的此类文件不是恰好一个，请先解压。',
  password: () => '压缩包有密码，请先解压。',
  'unknown-path': () => '其中有指令或测区，文件未给出其飞行路径。',
  home: () => '文件未注明起飞点的位置，请填写起飞点的海拔。',
  'out-of-order': () => '它的时间顺序有误。',
  'no-room': () => '留给飞行器的空间不足。',
  'in-zone': (say) => `${end(say)}位于或紧邻${say('zone') || '某个区域'}，请另选位置。`,
  outside: (say) => `${end(say)}在适飞空域之外，请另选位置。`,
  'walled-in': () => '两地之间的通路都被区域阻断。',
  time: () => '该时刻有区域阻挡，请换一个时间。',

  'missing-limit': () => '缺少高度。',
  'missing-reference': () => '未注明高度的起算面。',
  'missing-unit': () => '未注明高度单位是米还是英尺。',
  'missing-ground': () => '高度从地面起算，但此场景没有地面高度。',
  'invalid-code': (say) => `“${say('value')}”不是网格码。`,
  'invalid-position': () => '有位置不在地球上。',
  'invalid-height': () => '高度不是网格范围内的数字。',
  'invalid-geometry': () => '它的轮廓无法使用。',
  'invalid-limit': () => '它的高度范围无法使用。',
  'invalid-time': () => '它的时间无法使用。',
  'invalid-route': () => '航线的航点、高度或安全间隔无法使用。',
  'invalid-file': () => '无法读取该文件。',
  'unsupported-format': () => '其中含有不支持的内容。',
  'polar-cap': () => '网格止于南北纬 88°。',
  'too-large': (say) =>
    TOO_MUCH[say('what')] ? `超过了 ${say('limit')} ${TOO_MUCH[say('what')]}的上限。` : '数据过大，无法处理。',
  'no-route': () => '两地之间没有可飞的空间。',
  'search-limit': () => '搜索已中止，请选择相距更近的位置。',
  'out-of-memory': () => '浏览器内存不足。',
  'missing-file': () => '演示的部分文件未能获取，请检查网络。',
};
