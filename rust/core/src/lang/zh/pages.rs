//! The wording of web pages, tables and reference lists.

/// Signs that a line states a table's unit.
pub const UNIT_LINE_CUES: &[&str] = &["单位", "單位", "万元", "萬元", "亿元", "億元", "千元"];

/// Headings of a list of references.
pub const REFERENCE_HEADINGS: &[&str] = &[
    "参考文献",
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
