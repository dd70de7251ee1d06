//! The names of organisations and places.

/// A restatement may add or drop it: 公司营收 is 营收, and 甲公司 is 甲.
pub const OPTIONAL_NOUN: &str = "公司";

/// Characters that may stand between two suffixes of one name, as in 集团股份有限公司.
pub const BETWEEN_SUFFIXES: &str = "股份有限责責任控附属屬第一二三四五六人民医醫学學分总總";

/// The suffixes that close an organisation's name.
pub const ORGANISATIONS: &str = "\
    公司 集团 集團 大学 大學 研究院 研究所 科学院 科學院 委员会 委員會 基金会 基金會 银行 銀行 医院 醫院 总局 總局 \
    统计局 統計局 基地 产业园 產業園 论坛 論壇 峰会 峰會 实验室 實驗室 中心 协会 協會";

/// A name starts after the last of these.
pub const NEVER_IN_NAMES: [char; 11] = ['的', '了', '是', '该', '該', '这', '這', '们', '們', '些', '被'];

/// These can be part only of a short name, as in 协和医院 and 华为公司.
pub const RARELY_IN_NAMES: [char; 17] =
    ['由', '与', '與', '和', '及', '在', '对', '對', '向', '于', '於', '从', '從', '为', '為', '据', '據'];

/// Chinese has no capitals to show that a word is a name. Spellings of one place are joined by a slash.
pub const PLACES: &str = "\
    北京 天津 上海 重庆/重慶 河北 山西 辽宁 吉林 黑龙江 江苏 浙江 安徽 福建 江西 山东 河南 湖北 湖南 广东/廣東 \
    海南 四川 贵州 云南 陕西 甘肃 青海 台湾/台灣/臺灣 内蒙古 广西 西藏 宁夏 新疆 香港 澳门/澳門 广州 深圳 杭州 \
    南京 武汉 成都 西安 苏州 华北 华东 华南 华中 中国/中國/我国/我國 美国/美國 英国/英國 法国/法國 德国/德國 日本 \
    韩国/韓國 俄罗斯/俄羅斯 印度 印尼/印度尼西亚 巴西 加拿大 澳大利亚/澳洲 意大利/義大利 西班牙 越南 泰国 新加坡 \
    墨西哥 欧洲/歐洲/欧盟/歐盟 亚洲/亞洲 非洲 北美 南美 东南亚";
