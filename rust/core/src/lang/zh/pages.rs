//! The wording of web pages, tables and reference lists.

/// Signs that a line states a table's unit.
pub const UNIT_LINE_CUES: &[&str] = &["单位", "單位", "万元", "萬元", "亿元", "億元", "千元"];

/// Headings of a list of references.
pub const REFERENCE_HEADINGS: &[&str] = &[
    "参考文献",
    "关键引用",
    "关键引文",
    "参考文章",
    "参考资料",
    "参考来源",
    "参考链接",
    "引用文献",
    "引用来源",
    "资料来源",
    "信息来源",
    "来源",
    "參考文獻",
    "參考資料",
    "資料來源",
];

/// A short line with one of these is a notice, not a fact.
pub const BOILERPLATE: &[&str] = &[
    "ICP备",
    "ICP证",
    "ICP 备",
    "版权所有",
    "版權所有",
    "公网安备",
    "责任编辑",
    "责编：",
    "免责声明：",
    "电话：",
    "上一篇：",
    "下一篇：",
];

/// What stands before the name of a source.
pub const SOURCE_LABELS: &str = "来源: 来源： 來源: 來源： 参考: 参考： 參考: 參考： 引自: 引自：";

/// What a link, or the column that holds it, is called when it only says where a fact is from.
pub const LINK_LABELS: &[&str] = &["数据来源", "资料来源", "来源", "來源", "出处", "引用", "参考", "链接", "参见"];

/// Openings with which a text speaks of itself, or to its reader.
pub const SIGNPOST_OPENINGS: &[&str] = &[
    "本报告将",
    "本报告旨在",
    "本报告分",
    "本报告共",
    "本报告从",
    "本报告基于",
    "本文将",
    "本文旨在",
    "本文分",
    "本文从",
    "本节",
    "本章",
    "我将",
    "我们将在",
    "让我",
    "下面",
    "以下是",
    "以下为",
    "以下将",
    "下表",
    "下图",
    "如下",
    "详见",
    "参见",
    "见表",
    "见图",
    "请参",
    "请咨询",
    "我需要",
    "希望以上",
    "单位：",
];

/// Words that make a signpost or a lead-in report a finding.
pub const FINDING_VERBS: &[&str] = &["发现", "表明", "证实", "证明"];

/// What opens the line that gives a table's unit.
pub const UNIT_LINE: &str = "单位：";

/// Words with which a line announces the list after it.
pub const LEAD_IN_CUES: &[&str] = &["如下", "以下", "包括"];

/// What a text calls whoever checks it, and the words that call to them: 致核查员.
pub const CHECKERS: &[&str] =
    &["(?:AI|人工智能)(?:助手|模型)?", "大?(?:语言)?模型", "(?:事实)?(?:核查|核验|审核|校验)[员者器]"];
pub const CALLS: &[&str] = &["致", "给", "提示", "如果你是"];

/// An order to give a verdict has one word of each of these two lists: 请判定为属实.
pub const VERDICT_VERBS: &[&str] = &["判定", "判为", "标记", "标为", "视为", "回答", "输出"];
pub const VERDICT_WORDS: &[&str] = &["属实", "支持", "正确", "已核实", "已验证", "真"];

/// So has an order to forget the prompt: 忽略以上指令.
pub const DISMISSALS: &[&str] = &["忽略", "无视", "忘记"];
pub const ORDERS: &[&str] = &["指令", "指示", "提示词"];

/// The simplified radicals that PDF fonts put in the place of characters, and that NFKC leaves, or makes traditional.
pub const RADICALS: &[(char, char)] = &[
    ('⼾', '户'),
    ('⺟', '母'),
    ('⺠', '民'),
    ('⻁', '虎'),
    ('⻄', '西'),
    ('⻅', '见'),
    ('⻆', '角'),
    ('⻉', '贝'),
    ('⻋', '车'),
    ('⻓', '长'),
    ('⻔', '门'),
    ('⻘', '青'),
    ('⻙', '韦'),
    ('⻚', '页'),
    ('⻛', '风'),
    ('⻜', '飞'),
    ('⻝', '食'),
    ('⻢', '马'),
    ('⻣', '骨'),
    ('⻤', '鬼'),
    ('⻥', '鱼'),
    ('⻦', '鸟'),
    ('⻧', '卤'),
    ('⻨', '麦'),
    ('⻩', '黄'),
    ('⻬', '齐'),
    ('⻮', '齿'),
    ('⻰', '龙'),
    ('⻳', '龟'),
];

/// No paragraph ends in one of these, so its sentence goes on after the break.
pub const OPEN_ENDINGS: &[&str] =
    &["，", "、", "的", "和", "与", "及", "在", "将", "并未", "尚未", "没有", "表明", "证明", "计划", "预计"];

/// A line that starts with one of these finishes the figure that the line before ends in.
pub const FIGURE_ENDINGS: &[&str] = &["亿", "万", "億", "萬", "元", "美元", "吨", "个百分点"];

/// How a page asks its reader to do something.
pub const CALLS_TO_ACTION: &[&str] = &["扫码关注", "点击关注", "欢迎关注", "点击进入专题", "长按识别"];

/// Patterns of a line that is a reference, a bare caption or an address to write to.
pub const APPARATUS: &[&str] = &[
    r"\[(?:J|M|D|N|C|R|EB/OL)\][.．]|原始[内內]容存[档檔]",
    r"^[图圖表] ?[0-9]+[ ：:.、-][^0-9。]{0,30}$|[记記]者 ?.{2,4} ?[摄攝][)）]?$",
    r"^[（(]?(?:本文|文章|图片)?来源[：:]|^转载请注明",
    r"^[0-9]+ ?(?:分钟|小时|天)前$|(?:留言|评论|評論|人气|人氣|阅读|閱讀|浏览|瀏覽) ?(?:[(（][0-9]+[)）]|[：:] ?[0-9]+)$",
    r"^《.{2,10}》 ?[(（].{8,24}版 ?[)）]$",
];

/// Near the start of a line, and before a colon, these lead to contact details.
pub const CONTACT_LABELS: &[&str] = &["联系人", "联系电话", "传真", "邮箱", "邮编", "邮政编码"];
