//! Numbers in words.

/// The characters that number a heading.
pub const HEADING_NUMERALS: &str = "一二三四五六七八九十";

/// The characters of a numeral that are not digits.
pub const MULTIPLIERS: &str = "十百千万萬亿億";

/// The characters with which a numeral can begin.
pub const NUMERAL_OPENERS: &str = "零 〇 一 二 两 兩 三 四 五 六 七 八 九 十";

/// Words that only begin like a unit or a magnitude.
pub const NOT_UNITS: &str = "\
    成本 成为 成為 成立 成功 成员 成員 成都 成长 成長 成果 成交 成绩 元旦 元素 名称 名稱 名单 只是 只有 只能 起来 \
    时代 時代 时间 時間 时期 時期 日本 台湾 台灣 臺灣 度过 所以 所有 部分 部门 部門 期间 期間 位于 位於 位置 人工 \
    家族 核心 股份 升级 升至 百度 年级 年級 场景 条件 节点 组织 例如";

/// The value of a digit.
#[inline]
pub fn han_digit(c: char) -> Option<u8> {
    Some(match c {
        '零' | '〇' => 0,
        '一' => 1,
        '二' | '两' | '兩' => 2,
        '三' => 3,
        '四' => 4,
        '五' => 5,
        '六' => 6,
        '七' => 7,
        '八' => 8,
        '九' => 9,
        _ => return None,
    })
}

/// Words for one half of a whole.
pub const HALF_WORDS: &str = "一半 半数 半數";

/// Words for becoming half as much.
pub const HALVING_WORDS: &str = "减半 減半 腰斩 腰斬";
